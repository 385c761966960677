"""Starts Python scripts by forking a process that has done their imports. Where it cannot, they start afresh."""

import json
import select
import socket
import sys
import tempfile
import threading
import time
import weakref
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from compat_harness.system import process
from compat_harness.system.process import Child

# Windows has no fork, and macOS's own libraries do not survive one.
IS_POSSIBLE = sys.platform == "linux"
# Each idle server holds up to 600 MB.
_MOST_IDLE = 3
_READY = b"+"


@dataclass(frozen=True)
class Imports:
    """What a fork server holds. Equal ones share a server."""

    # Must change whenever the modules' code does.
    code: Hashable
    python: tuple[str | Path, ...]
    modules: tuple[str, ...]
    env: Mapping[str, str] = field(compare=False)


class ForkServer:
    """`python` is an interpreter with its flags. The imports begin at once, in the background."""

    def __init__(self, python: Sequence[str | Path], modules: Sequence[str], env: Mapping[str, str]) -> None:
        self._python = list(python)
        self._env = dict(env)
        self._waiting = threading.Lock()
        self._is_ready = False
        with ExitStack() as held:
            self._control, theirs = socket.socketpair()
            held.enter_context(self._control)
            self._log = Path(held.enter_context(tempfile.TemporaryDirectory(prefix="compat-harness-")), "imports.log")
            with theirs:
                arguments = [str(theirs.fileno()), str(process.GRACE_SECONDS), *modules]
                command = [*python, process.ON_LOOPBACK, process.SCRIPTS / "fork_server.py", *arguments]
                started = process.started(command, log=self._log, env=env, pass_fds=[theirs.fileno()])
                self._server = held.enter_context(started)
            self.close = weakref.finalize(self, held.pop_all().close)

    @property
    def is_importing(self) -> bool:
        return self.close.alive and not self._is_ready and not select.select([self._control], [], [], 0)[0]

    @contextmanager
    def started(
        self, command: Sequence[str | Path], *, log: Path, cwd: Path, env: Mapping[str, str], patience: float
    ) -> Iterator[Child | None]:
        """Like `process.started`, for a script of this interpreter. None if it must start afresh instead."""
        # An import may have read any of the server's variables, so a run may only add to them.
        if not self._env.items() <= env.items() or not self._has_imported(patience):
            yield None
            return
        script = command[len(self._python) :] if list(command[: len(self._python)]) == self._python else command
        request = {"argv": list(map(str, script)), "log": str(log), "cwd": str(cwd), "env": dict(env)}
        _, _, printed_by_imports = self._log.read_bytes().partition(b"\n")
        with log.open("ab") as output:
            output.write(process.log_heading(command) + printed_by_imports)
        ours, theirs = socket.socketpair()
        with ours:
            try:
                is_running = self._forked(ours, theirs, request)
                yield Child(ours.makefile("rb"), lambda: 0, forked=True) if is_running else None
            finally:
                # The supervisor hangs up once all that the run started has ended.
                with suppress(OSError):
                    ours.shutdown(socket.SHUT_WR)
                    while ours.recv(64):
                        pass

    def _forked(self, ours: socket.socket, theirs: socket.socket, request: object) -> bool:
        with theirs:
            if self._server.exited.is_set():
                return False
            socket.send_fds(self._control, [_READY], [theirs.fileno()])
        try:
            ours.sendall(json.dumps(request).encode() + b"\n")
            return self._is_told_ready(ours, patience=30)
        except ConnectionError:
            return False

    def _has_imported(self, patience: float) -> bool:
        with self._waiting:
            if not self._is_ready and self.close.alive:
                self._is_ready = self._is_told_ready(self._control, patience)
                if not self._is_ready:
                    self.close()
        return self._is_ready

    def _is_told_ready(self, connection: socket.socket, patience: float) -> bool:
        deadline = time.monotonic() + patience
        while time.monotonic() < deadline and not self._server.exited.is_set():
            process.stop_if_interrupted()
            if select.select([connection], [], [], 0.05)[0]:
                return connection.recv(1) == _READY
        return False


class ForkServers:
    """The fork servers of one command. It keeps those in use, and the few that were used last."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._servers: dict[Imports, ForkServer] = {}
        self._users: Counter[Imports] = Counter()

    def start(self, imports: Imports) -> None:
        """For a server that will soon be held."""
        with self._lock:
            self._newest(imports)

    def _newest(self, imports: Imports) -> ForkServer:
        server = self._servers.pop(imports, None) or ForkServer(imports.python, imports.modules, imports.env)
        self._servers[imports] = server
        return server

    @contextmanager
    def held(self, imports: Imports) -> Iterator[ForkServer]:
        """The modules' code must stay in place inside the block."""
        with self._lock:
            server = self._newest(imports)
            self._users[imports] += 1
        try:
            yield server
        finally:
            with self._lock:
                self._users[imports] -= 1
                idle = [other for other in self._servers if not self._users[other]]
                # One that is still importing could go on to read another revision's files.
                unfinished = [other for other in idle if self._servers[other].is_importing]
                unwanted = [self._servers.pop(other) for other in {*unfinished, *idle[:-_MOST_IDLE]}]
            for other in unwanted:
                other.close()
