"""Follows the launcher's reports and the logs, for events that the tap cannot see."""

import json
import re
import threading
import time
from dataclasses import replace
from pathlib import Path

from compat_harness.compatibility.versions import ProtocolVersion
from compat_harness.formats.logs.player_log import PlayerLog
from compat_harness.results import Judgement
from compat_harness.session import exposure
from compat_harness.session.handshake import TRAINER_REFUSES
from compat_harness.session.observed import PlayerState, TrainerState
from compat_harness.system import logs
from compat_harness.system.process import Child

_TRACEBACK = "Traceback (most recent call last)"
_LOST_WORKER = re.compile(r"^(Process \S+:|Exception in thread \S.*:)$")
# A longer gap between two polls means that the harness itself was not running.
_PAUSE_SECONDS = 5.0
_LINES_IN_A_LOOK = 20_000
_LINES_IN_A_CATCH_UP = 1_000_000


class PlayerWatch:
    def __init__(self, events: Path, player_logs: list[Path], own_limit: str | None) -> None:
        self._events = logs.Follower(events)
        self._logs = [(logs.Follower(path), PlayerLog(own_limit)) for path in player_logs]
        self._states = [PlayerState()] * len(player_logs)
        self._lock = threading.Lock()
        # Set if the trainer listened beyond loopback when it launched a player.
        self.exposure: Judgement | None = None

    def look(self) -> tuple[PlayerState, ...]:
        with self._lock:
            self._read(_LINES_IN_A_LOOK)
            return tuple(self._states)

    def catch_up(self) -> None:
        """Reads the logs now. A line gets the time at which it is read, so this must happen before the session ends."""
        with self._lock:
            self._read(_LINES_IN_A_CATCH_UP)

    def _read(self, most_lines: int) -> None:
        # Exits are read before the logs, so that an exit is never seen without the lines that led to it.
        for event in map(json.loads, self._events.new_lines()):
            if "launcher" in event:
                self.exposure = self.exposure or exposure.of_the_trainer(event["launcher"])
                continue
            state = self._states[event["link"]]
            if state.exited_at:
                continue  # A restart must not hide the first player's end.
            if "status" in event:
                state = replace(state, exited_at=event["at"], status=event["status"])
            launched_at = state.launched_at or event["at"]
            self._states[event["link"]] = replace(state, launched_at=launched_at, launch_error=event.get("error"))
        for index, (follower, log) in enumerate(self._logs):
            for line in follower.new_lines(most_lines):
                log.read(line)
            self._states[index] = _with_log(self._states[index], log)


def _with_log(state: PlayerState, log: PlayerLog) -> PlayerState:
    # A line was written before it was read, and before its writer exited.
    written_by = state.exited_at or time.monotonic()
    return replace(
        state,
        log_lines=log.lines,
        gave_up_at=state.gave_up_at or (written_by if log.gave_up_saying else None),
        gave_up_saying=log.gave_up_saying,
        own_limit=log.reached_own_limit,
        package_exception_at=state.package_exception_at or (written_by if log.package_exception else None),
        package_exception=log.package_exception,
        game_exception=log.game_exception,
    )


class TrainerWatch:
    def __init__(self, child: Child, log: Path, protocol: ProtocolVersion | None, started_at: float) -> None:
        self._child = child
        self._log = logs.Follower(log)
        self._state = TrainerState(started_at, protocol, forked=child.forked)

    def look(self) -> TrainerState:
        state, now = self._state, time.monotonic()
        # The exit is read before the log, so that it is never seen without the lines that led to it.
        if self._child.exited.is_set():
            state = replace(state, exited_at=self._child.exited_at, status=self._child.status)
        for line in self._log.new_lines():
            if line.startswith(_TRACEBACK):
                state = replace(state, traceback_at=now)
            elif _LOST_WORKER.match(line):
                state = replace(state, lost_a_worker_at=state.lost_a_worker_at or now)
            elif re.search(TRAINER_REFUSES, line):
                state = replace(state, logged_refusal=True)
        self._state = state
        return state


class PauseWatch:
    """Adds up the time for which the harness was suspended, or the machine asleep. The tap stood still too."""

    def __init__(self) -> None:
        self.seconds = 0.0
        # The wall clock, because the monotonic one stops while some systems sleep.
        self._last_look = time.time()

    def just_resumed(self) -> bool:
        gap = time.time() - self._last_look
        self._last_look += gap
        if gap > _PAUSE_SECONDS:
            self.seconds += gap
        return gap > _PAUSE_SECONDS
