"""Times commands, and sets up the bare trainer that the harness is compared with."""

import json
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

from compat_harness.behaviors import BALL
from compat_harness.compatibility import catalog
from compat_harness.compatibility.names import parse_package, parse_trainer
from compat_harness.packages import by_name
from compat_harness.players.simulated.provider import spec_for
from compat_harness.settings import DEFAULT_STEPS
from compat_harness.system import ports, process
from compat_harness.system.progress import Progress
from compat_harness.trainers import configs as trainer_config
from compat_harness.trainers import environments, trainer
from compat_harness.trainers.recipe import Recipe

HARNESS = [sys.executable, "-m", "compat_harness"]
EARLY, LATE = "0.15.0", "0.29.0"
# What was measured, our figure, the one that it is compared with, and their unit.
Rows = Iterator[tuple[str, float, float, str]]

_TRAINER_VARIABLES = {"CUDA_VISIBLE_DEVICES": "-1", "OMP_NUM_THREADS": "1"}
_PLAYER = """#!{python}
import runpy, sys, time
sys.argv.insert(1, {spec!r})
runpy.run_module("compat_harness.players.simulated", run_name="__main__")
time.sleep({linger})
"""


@dataclass(frozen=True)
class Measured:
    seconds: float
    megabytes: float
    status: int


def measure(
    command: Sequence[str | Path], cwd: Path, *, env: Mapping[str, str] | None = None, watch_memory: bool = False
) -> Measured:
    """Memory is the peak resident size of that one process, without its children."""
    began, peak = time.perf_counter(), 0
    variables = process.clean_environment() | dict(env or {})
    with psutil.Popen(command, cwd=cwd, env=variables, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as child:
        while watch_memory and child.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, child.memory_info().rss)
            time.sleep(0.02)
        status = child.communicate() and child.returncode
    return Measured(time.perf_counter() - began, peak / 1e6, status)


def seconds(
    command: Sequence[str | Path], cwd: Path, *, expect: int = 0, env: Mapping[str, str] | None = None
) -> float:
    measured = measure(command, cwd, env=env)
    if measured.status != expect:
        sys.exit(f"{command} exited {measured.status}, not {expect}, so its time means nothing.")
    return measured.seconds


def in_turns(ours: Callable[[], float], theirs: Callable[[], float], rounds: int) -> tuple[float, float]:
    """Medians, after one round to warm up. Taking turns spreads any drift over both."""
    times = [(ours(), theirs()) for _ in range(rounds + 1)][1:]
    return statistics.median(one for one, _ in times), statistics.median(other for _, other in times)


def pair(version: str, *flags: str) -> list[str]:
    return [*HARNESS, f"--python={version}", "--player=simulated", "--check=train", *flags]


def results_of(path: Path) -> Any:
    return json.loads(path.read_bytes())["results"]


def write_player(folder: Path, csharp: str, *, linger: int = 0) -> Path:
    """The simulated player as an executable. `linger` keeps it running after the session, as a real one may."""
    spec, player = folder / f"{csharp}.json", folder / "player.x86_64"
    spec.write_text(spec_for(by_name.resolve(parse_package(csharp), None), (BALL,)).to_json())
    player.write_text(_PLAYER.format(python=sys.executable, spec=str(spec), linger=linger))
    player.chmod(0o755)
    return player


def write_config(folder: Path, version: str) -> Path:
    """The config of the harness's own short run."""
    half = trainer.resolve(parse_trainer(version), None)
    plan = trainer_config.ShortRun(DEFAULT_STEPS, {BALL.name: BALL.agents})
    config = folder / "config.yaml"
    config.write_text(trainer_config.for_a_run(trainer_config.built_in(half), half, plan).text)
    return config


def cached_learn(version: str) -> Path:
    with environments.use(Recipe(trainer.resolve(parse_trainer(version), None)), Progress()) as environment:
        return environment.program("mlagents-learn")


def bare_training(learn: Path, version: str, player: Path, *, expect: int = 0) -> float:
    """`mlagents-learn` alone, with the config, seed and variables that the harness would give it."""
    half = trainer.resolve(parse_trainer(version), None)
    folder = Path(tempfile.mkdtemp(dir=player.parent))
    write_config(folder, version)
    with ports.reserved(1) as port:
        flags = ["--train"] if half.dialect.needs_train_flag else []
        flags += [f"--env={player}", f"--base-port={port}", "--seed=1", "--no-graphics"]
        spent = seconds([learn, "config.yaml", *flags], folder, expect=expect, env=_TRAINER_VARIABLES)
    shutil.rmtree(folder)
    return spent


def bare_again(run: Path) -> float:
    """The command, config and player of a run that the harness made, with no harness and no tap."""
    folder = Path(tempfile.mkdtemp(dir=run.parent))
    for file in (*run.glob("*.yaml"), *run.glob("*.json")):
        shutil.copy(file, folder)
    plan = json.loads((run / "launcher.json").read_bytes())
    launcher = folder / "launcher.x86_64"
    launcher.write_text(f'#!/bin/sh\nexec {shlex.join(plan["command"])} "$@"\n')
    launcher.chmod(0o755)
    _, *command = shlex.split((run / "trainer.log").read_text(encoding="utf-8").partition("\n")[0])
    with ports.reserved(1) as port:
        command = [f"--base-port={port}" if word.startswith("--base-port=") else word for word in command]
        return seconds(command, folder, env=_TRAINER_VARIABLES | plan["environment"])


def partner(version: str) -> str:
    return catalog.partner_of_trainer(trainer.resolve(parse_trainer(version), None).release).tag
