"""Runs a program of the trainer's against the player, through the tap, until there is a verdict."""

import importlib
import json
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from compat_harness.players import methods
from compat_harness.results import Judgement
from compat_harness.session import images, imports, log_copy, machine, programs, verdict
from compat_harness.session.observed import Observed
from compat_harness.session.setup import Outcome, Setup
from compat_harness.session.watch import PauseWatch, PlayerWatch, TrainerWatch
from compat_harness.session.wire.record import Record
from compat_harness.system import limits, platforms, ports, process

# Trainers cut `.app`, `.exe` and `.x86` out of this path and then glob it, so it is short and relative.
LAUNCHER = "./launcher"
LAUNCHER_SCRIPT = Path(__file__).with_name("launched") / "launcher.py"
_PLAN_FILE = "launcher.json"
_EVENTS_FILE = "launcher.events"
_POLL_SECONDS = 0.02
# After a pause, the tap's threads get this long to catch up before anything is judged.
_CATCH_UP_SECONDS = 1.0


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
    # Is shown the wire each time that it is looked at.
    notice: Callable[[Record], None] = lambda record: None
    # Work to overlap with the trainer's imports.
    meanwhile: Callable[[], object] = lambda: None
    log_prefix: str = ""
    # False for a check that compares the images themselves.
    judges_channel_order: bool = True
    # Whether the user's own settings ask for a GPU, which is otherwise hidden.
    uses_gpu: bool = False


def run_session(setup: Setup, session: Session) -> Outcome:
    names = ["player"] if session.players == 1 else [f"player-{index}" for index in range(session.players)]
    logs = {name: setup.folder / f"{session.log_prefix}{name}.log" for name in ["trainer", *names]}
    _prepare_folder(setup, list(logs.values()))
    limits.require_room_for_threads(session.players)
    kills_before = limits.kills_for_memory()

    judgement, observed = _run(setup, session, logs["trainer"], [logs[name] for name in names])

    notes = (*verdict.remarks(observed), *log_copy.write(setup.settings, [logs[name] for name in names]))
    outcome = Outcome(judgement, _evidence(observed), logs, observed.wire, notes=notes)
    outcome = outcome.leaving_out(*verdict.not_tested(observed))
    if excuse := machine.excuse(judgement, observed, limits.kills_for_memory() > kills_before):
        return outcome.judged(excuse)
    return images.with_channel_order(setup, outcome) if session.judges_channel_order else outcome


def _prepare_folder(setup: Setup, logs: list[Path]) -> None:
    for stale in (setup.folder / _PLAN_FILE, setup.folder / _EVENTS_FILE, *logs):
        stale.unlink(missing_ok=True)
    for name, content in setup.player.files.items():
        (setup.folder / name).write_text(content, encoding="utf-8")
    if setup.player.methods:
        (setup.folder / methods.FOLDER).mkdir(exist_ok=True)
    platforms.current().write_launcher(setup.folder / LAUNCHER)


def _run(setup: Setup, session: Session, trainer_log: Path, player_logs: list[Path]) -> tuple[Judgement, Observed]:
    # The processes end before the taps close.
    with ExitStack() as taps, ExitStack() as processes:
        first_port = taps.enter_context(ports.reserved(session.players))
        command, variables = session.command(first_port), _variables(setup, session)
        if setup.fork_server:
            _load_our_side(session)
        trainer = processes.enter_context(
            programs.started(setup, command, log=trainer_log, cwd=setup.folder, env=variables)
        )
        started_at = time.monotonic()

        from compat_harness.session.wire.recorder import Recorder
        from compat_harness.session.wire.tap import tapping

        player_watch = PlayerWatch(setup.folder / _EVENTS_FILE, player_logs, setup.player.own_limit)
        recorder = Recorder(session.players, setup.player.schema, setup.player.episode_end, player_watch.catch_up)
        links = []
        for index, log in enumerate(player_logs):
            # Check the trainer's ports while it waits for its first message, so a short session is checked too.
            tap_port = taps.enter_context(tapping(first_port + index, recorder, index, player_watch.catch_up))
            links.append({"trainer_port": str(first_port + index), "tap_port": str(tap_port), "log": str(log)})
        _write_plan(setup, session, links)
        session.meanwhile()

        trainer_watch = TrainerWatch(trainer, trainer_log, setup.trainer.protocol, started_at)
        # Made only now, or the wait for a fork server's imports would count as a pause.
        pauses = PauseWatch()
        while True:
            process.stop_if_interrupted()
            # Read the player's exit before the wire. Otherwise we could see it gone and miss the
            # message that told it to quit.
            now, players = time.monotonic(), player_watch.look()
            trainer_state, wire = trainer_watch.look(), recorder.record()
            if pauses.just_resumed():
                time.sleep(_CATCH_UP_SECONDS)
                continue
            session.notice(wire)
            timeout, enough = setup.settings.deadline, session.enough(wire)
            observed = Observed(now, timeout, trainer_state, players, wire, enough, pauses.seconds)
            if judgement := player_watch.exposure or session.objection(wire) or verdict.of_session(observed):
                return judgement, observed
            if trainer_state.exited_at:
                time.sleep(_POLL_SECONDS / 4)
            else:
                trainer.exited.wait(_POLL_SECONDS)


def _load_our_side(session: Session) -> None:
    """These imports are slow, so they overlap with the trainer's own."""
    importlib.import_module("compat_harness.session.wire.tap")
    session.meanwhile()


def _write_plan(setup: Setup, session: Session, links: list[dict[str, str]]) -> None:
    """Tells the launcher what to start. It waits for this file, so the file appears whole."""
    plan = {
        "command": setup.player.command,
        "arguments": session.player_arguments,
        "environment": setup.player.environment,
        "links": links,
        "events": str(setup.folder / _EVENTS_FILE),
    }
    partial = setup.folder / f"{_PLAN_FILE}.part"
    partial.write_text(json.dumps(plan))
    partial.replace(setup.folder / _PLAN_FILE)


def _variables(setup: Setup, session: Session) -> dict[str, str]:
    launcher = {
        platforms.LAUNCHER_PYTHON: sys.executable,
        platforms.LAUNCHER_SCRIPT: str(LAUNCHER_SCRIPT),
        "COMPAT_HARNESS_LAUNCHER_PLAN": str(setup.folder / _PLAN_FILE),
    }
    return imports.variables(setup.environment, uses_gpu=session.uses_gpu) | launcher


def _evidence(observed: Observed) -> dict[str, Any]:
    wire = observed.wire
    announced = next((link.trainer.protocol for link in wire.links if link.trainer), None)
    return {
        "handshake": asdict(wire.hello) if wire.hello else None,
        "trainer_protocol": announced or observed.trainer.protocol,
        "trainer_forked": observed.trainer.forked,
        "trainer_exit": observed.trainer.status,
        "player_exits": [player.status for player in observed.players],
        "player_launched": any(player.launched_at for player in observed.players),
        "behaviors": [
            tally.behavior.as_seen() | {"reports": tally.reports, "episode_ends": tally.episode_ends}
            for tally in wire.tallies.values()
        ],
    }
