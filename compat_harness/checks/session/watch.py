"""Follows the launcher's reports and the logs, for the signs that the wire does not carry."""

import json
import re
import time
from dataclasses import replace
from pathlib import Path

from compat_harness.checks.session.verdict import PlayerLife, TrainerLife
from compat_harness.releases.versions import ProtocolVersion
from compat_harness.system import logs
from compat_harness.system.process import Child

_GAVE_UP = "Will perform inference instead"
_TRACEBACK = "Traceback (most recent call last)"
_LOST_WORKER = re.compile(r"^(Process \S+:|Exception in thread \S.*:)$")
_REFUSAL = re.compile("API number is not compatible|communication API version is not compatible")


class PlayerWatch:
    def __init__(self, events: Path, player_logs: list[Path], own_limit: str | None) -> None:
        self._own_limit = own_limit
        self._events = logs.Follower(events)
        self._logs = [logs.Follower(path) for path in player_logs]
        self._lives = [PlayerLife()] * len(player_logs)

    def look(self) -> tuple[PlayerLife, ...]:
        for event in map(json.loads, self._events.new_lines()):
            life = self._lives[event["link"]]
            if life.exited_at:
                continue  # A restart must not hide the first player's end.
            if "status" in event:
                life = replace(life, exited_at=event["at"], status=event["status"])
            self._lives[event["link"]] = replace(
                life, launched_at=life.launched_at or event["at"], launch_error=event.get("error")
            )
        for index, log in enumerate(self._logs):
            for line in log.new_lines():
                life = self._lives[index]
                if _GAVE_UP in line and not life.gave_up_at:
                    self._lives[index] = replace(life, gave_up_at=time.monotonic())
                elif self._own_limit and not life.own_limit and re.search(self._own_limit, line):
                    self._lives[index] = replace(life, own_limit=line.strip())
        return tuple(self._lives)


class TrainerWatch:
    def __init__(self, child: Child, log: Path, protocol: ProtocolVersion | None, started_at: float) -> None:
        self._child = child
        self._log = logs.Follower(log)
        self._life = TrainerLife(started_at, protocol)

    def look(self) -> TrainerLife:
        life, now = self._life, time.monotonic()
        # Before the log, so that an exit is never seen without the lines that led to it.
        if self._child.exited.is_set():
            life = replace(life, exited_at=self._child.exited_at, status=self._child.status)
        for line in self._log.new_lines():
            if line.startswith(_TRACEBACK):
                life = replace(life, traceback_at=now)
            elif _LOST_WORKER.match(line):
                life = replace(life, lost_a_worker_at=life.lost_a_worker_at or now)
            elif _REFUSAL.search(line):
                life = replace(life, logged_refusal=True)
        self._life = life
        return life
