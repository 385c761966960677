"""Benchmarks on the simulated player, which need no clone of ML-Agents."""

import random
import statistics
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from benchmarks.measuring import (
    EARLY,
    HARNESS,
    LATE,
    Rows,
    bare_training,
    cached_learn,
    in_turns,
    measure,
    pair,
    partner,
    results_of,
    seconds,
    write_config,
    write_player,
)
from compat_harness.compatibility.names import parse_trainer
from compat_harness.system import platforms, process
from compat_harness.trainers import interpreters, trainer

SAMPLED_CELLS = 20
SOAK_RUNS = 50


def warm(folder: Path) -> Rows:
    """Both sides get the same prebuilt player, and the same config."""
    for version in (EARLY, LATE):
        player, config = write_player(folder, partner(version)), write_config(folder, version)
        ours = [*HARNESS, f"--python={version}", f"--player={player}", "--check=train", f"--trainer-config={config}"]
        bare = partial(bare_training, cached_learn(version), version, player)
        yield f"One pair, warm, {version}", *in_turns(partial(seconds, ours, folder), bare, 11), "s"


def cold(folder: Path) -> Rows:
    for version in (EARLY, LATE):
        empty = {"COMPAT_HARNESS_CACHE": str(folder / version), "UV_CACHE_DIR": str(folder / version / "uv")}
        ours = seconds(pair(version), folder, env=empty)
        with ExitStack() as held:
            wanted, venv = trainer.resolve(parse_trainer(version), None).release.python, folder / f"pip-{version}"
            base = interpreters.find(wanted) or held.enter_context(interpreters.installed(wanted))
            python, learn = (platforms.current().program(venv, name) for name in ("python", "mlagents-learn"))
            theirs = seconds([sys.executable, "-m", "virtualenv", "--no-seed", "--python", base.path, venv], folder)
            theirs += seconds([python, "-m", "ensurepip"], folder)
            # Without `six` and the bound on protobuf, what pip installs today dies on import.
            install = ["install", "--no-cache-dir", f"mlagents=={version}", "protobuf<3.21", "six", "wheel"]
            theirs += seconds([python, "-m", "pip", *install], folder)
            theirs += bare_training(learn, version, write_player(folder, partner(version)))
        yield f"One pair, empty caches, {version}", ours, theirs, "s"


def refused(folder: Path) -> Rows:
    for version, csharp, linger in ((EARLY, "release_1", 0), (LATE, "0.15.0", 0), (EARLY, "release_1", 90)):
        player = write_player(folder, csharp, linger=linger)
        ours = partial(
            seconds, [*HARNESS, f"--python={version}", f"--player={player}", "--check=train"], folder, expect=1
        )
        bare = partial(bare_training, cached_learn(version), version, player, expect=1)
        if linger:
            yield f"Refused, {version}, by a player that stays up", ours(), bare(), "s"
        else:
            yield f"Refused, {version}", *in_turns(ours, bare, 11), "s"


def grid(folder: Path) -> Rows:
    """Installs every trainer first. Leaves grid-simulated.json in the current folder."""
    report = Path("grid-simulated.json").absolute()
    seconds([*HARNESS, "matrix", "--python=all", "--player=simulated", "--check=train"], folder)
    everything = [
        *HARNESS,
        "matrix",
        "--python=all",
        "--csharp=all",
        "--player=simulated",
        "--check=train",
        f"--json={report}",
    ]
    whole = measure([*everything, "--jobs=2"], folder, watch_memory=True)
    cells = results_of(report)
    singles = [
        seconds(pair(cell["python"], f"--csharp={cell['csharp']}"), folder, expect=int(cell["verdict"] == "fail"))
        for cell in random.Random(1).sample(cells, SAMPLED_CELLS)
    ]
    yield f"The whole grid, {len(cells)} cells", whole.seconds, statistics.mean(singles) * len(cells), "s"
    yield "Memory, the whole grid", whole.megabytes, measure(pair(LATE), folder, watch_memory=True).megabytes, "MB"


def memory(folder: Path) -> Rows:
    long, short = (measure(pair(LATE, f"--steps={steps}"), folder, watch_memory=True) for steps in (30_000, 300))
    yield "Memory, 30,000 steps against 300", long.megabytes, short.megabytes, "MB"


def soak(folder: Path) -> Rows:
    """A healthy pair, again and again: alone, then two harnesses at once with both cores kept busy."""

    def passes(run: int) -> bool:
        return measure(pair((EARLY, LATE)[run % 2]), folder).status == 0

    yield "Passes, alone", sum(map(passes, range(SOAK_RUNS))), SOAK_RUNS, "runs"
    with ExitStack() as busy, ThreadPoolExecutor(2) as two:
        for _ in range(2):
            busy.enter_context(process.started([sys.executable, "-c", "while True: pass"], log=folder / "busy.log"))
        yield "Passes, two at once on busy cores", sum(two.map(passes, range(SOAK_RUNS))), SOAK_RUNS, "runs"
