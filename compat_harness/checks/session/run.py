"""Runs a program of the trainer's against the player, through the tap, until there is a verdict."""

import json
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from compat_harness.checks.check import Outcome, Setup
from compat_harness.checks.session import verdict
from compat_harness.checks.session.verdict import Seen
from compat_harness.checks.session.watch import PlayerWatch, TrainerWatch
from compat_harness.checks.session.wire.record import Record
from compat_harness.results import Judgement
from compat_harness.system import platforms, ports, process

# Trainers cut `.app`, `.exe` and `.x86` out of this path and then glob it, so it is short and relative.
LAUNCHER = "./launcher"
_POLL_SECONDS = 0.02


@dataclass(frozen=True)
class Session:
    """`command` is given the first of the trainer's ports."""

    command: Callable[[int], Sequence[str | Path]]
    enough: Callable[[Record], bool]
    players: int = 1
    # For a program that has no way to pass arguments on to the player.
    player_arguments: tuple[str, ...] = ()
    # Ends the session early, with a judgement of the check's own.
    objection: Callable[[Record], Judgement | None] = lambda record: None
    # Work to overlap with the trainer's imports.
    meanwhile: Callable[[], object] = lambda: None
    log_prefix: str = ""


def run_session(setup: Setup, session: Session) -> Outcome:
    folder, player = setup.folder, setup.player
    names = ["player"] if session.players == 1 else [f"player-{index}" for index in range(session.players)]
    logs = {name: folder / f"{session.log_prefix}{name}.log" for name in ["trainer", *names]}
    plan, events = folder / "launcher.json", folder / "launcher.events"
    for stale in (plan, events, *logs.values()):
        stale.unlink(missing_ok=True)
    for name, content in player.files.items():
        (folder / name).write_text(content, encoding="utf-8")
    platforms.current().write_launcher(folder / LAUNCHER)

    with ExitStack() as wiring, ExitStack() as processes:
        first_port = wiring.enter_context(ports.reserved(session.players))
        started_at = time.monotonic()
        command, variables = session.command(first_port), _variables(plan) | setup.environment.variables
        trainer = processes.enter_context(process.started(command, log=logs["trainer"], cwd=folder, env=variables))

        # Imported only now, so that gRPC loads while the trainer does.
        from compat_harness.checks.session.wire.recorder import Recorder
        from compat_harness.checks.session.wire.tap import tapping

        recorder = Recorder(session.players, player.schema, player.episode_end)
        links = [
            {
                "trainer_port": str(first_port + index),
                "tap_port": str(wiring.enter_context(tapping(first_port + index, recorder, index))),
                "log": str(logs[name]),
            }
            for index, name in enumerate(names)
        ]
        launch = {
            "command": player.command,
            "arguments": session.player_arguments,
            "environment": player.environment,
        }
        plan.with_suffix(".part").write_text(json.dumps(launch | {"links": links, "events": str(events)}))
        plan.with_suffix(".part").replace(plan)
        session.meanwhile()

        trainer_watch = TrainerWatch(trainer, logs["trainer"], setup.trainer.protocol, started_at)
        player_watch = PlayerWatch(events, [logs[name] for name in names], player.own_limit)
        while True:
            process.stop_if_interrupted()
            # Effects are read before their causes, so that no look shows an effect alone.
            now, players = time.monotonic(), player_watch.look()
            life, wire = trainer_watch.look(), recorder.record()
            seen = Seen(now, setup.settings.deadline, life, players, wire, session.enough(wire))
            if judgement := session.objection(wire) or verdict.of_session(seen):
                return Outcome(judgement, _evidence(seen), logs, wire)
            if life.exited_at:
                time.sleep(_POLL_SECONDS / 4)
            else:
                trainer.exited.wait(_POLL_SECONDS)


def _evidence(seen: Seen) -> dict[str, Any]:
    wire = seen.wire
    announced = next((link.trainer.protocol for link in wire.links if link.trainer), None)
    return {
        "handshake": asdict(wire.hello) if wire.hello else None,
        "trainer_protocol": announced or seen.trainer.protocol,
        "trainer_exit": seen.trainer.status,
        "player_exits": [player.status for player in seen.players],
        "player_launched": any(player.launched_at for player in seen.players),
        "behaviors": [
            tally.behavior.as_seen() | {"reports": tally.reports, "episode_ends": tally.episode_ends}
            for tally in wire.tallies.values()
        ],
    }


def _variables(plan: Path) -> dict[str, str]:
    # A short run gains nothing from a GPU or from threads, and old libraries fail on new cards.
    defaults = {"CUDA_VISIBLE_DEVICES": "-1", "OMP_NUM_THREADS": "1"}
    launcher = {
        platforms.LAUNCHER_PYTHON: sys.executable,
        platforms.LAUNCHER_SCRIPT: str(process.SCRIPTS / "launcher.py"),
        "COMPAT_HARNESS_LAUNCHER_PLAN": str(plan),
    }
    return defaults | process.loopback_environment() | launcher
