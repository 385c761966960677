"""The running compiler. It stays up between jobs, because .NET takes longer to warm up than Roslyn to compile."""

import json
import select
import socket
import threading
import time
from contextlib import ExitStack, suppress
from pathlib import Path

from compat_harness.errors import SetupError
from compat_harness.players.dotnet.toolchain import Toolchain
from compat_harness.system import process
from compat_harness.system.ports import LOOPBACK
from compat_harness.system.process import Child

TIMEOUT_SECONDS = 600
# Roslyn comes as machine code. Compiling its busy methods again costs more than it saves, as does frequent collection.
_TUNING = {"DOTNET_TieredCompilation": "0", "DOTNET_GCgen0size": hex(64 << 20)}


class CompilerProcess:
    """It starts for the first job, and again after any that failed. csharp/Compiler/Program.cs is the other end."""

    def __init__(self, toolchain: Toolchain, program: Path, log: Path) -> None:
        self._toolchain = toolchain
        self._program = program
        self._log = log
        self._one_job_at_a_time = threading.Lock()
        self._held = ExitStack()
        self._running: tuple[Child, socket.socket] | None = None

    def run(self, job_file: Path) -> None:
        with self._one_job_at_a_time:
            # The compiler is silent between jobs, so a readable socket means that it has disconnected.
            if self._running and select.select([self._running[1]], [], [], 0)[0]:
                self.close()
            if self._running:
                # It may be dying still. A broken connection means that it never read the job.
                with suppress(ConnectionError):
                    self._ask(job_file)
                    return
            try:
                self._ask(job_file)
            except ConnectionError as error:
                raise self._failure(None) from error

    def close(self) -> None:
        self._running = None
        self._held.close()

    def _ask(self, job_file: Path) -> None:
        try:
            child, connection = self._running = self._running or self._start()
            connection.sendall(json.dumps(str(job_file)).encode() + b"\n")
            self._await(connection, child)
            if not connection.recv(1):
                raise self._failure(child.wait(timeout=5))
        except BaseException:
            # It must not go on writing into a folder that we no longer hold.
            self.close()
            raise

    def _start(self) -> tuple[Child, socket.socket]:
        with socket.create_server((LOOPBACK, 0)) as listener:
            command = self._toolchain.command(self._program, self._toolchain.roslyn, str(listener.getsockname()[1]))
            environment = self._toolchain.environment | _TUNING
            child = self._held.enter_context(process.started(command, log=self._log, env=environment))
            self._await(listener, child)
            return child, self._held.enter_context(listener.accept()[0])

    def _await(self, readable: socket.socket, child: Child) -> None:
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not select.select([readable], [], [], 0.05)[0]:
            process.stop_if_interrupted()
            if child.exited.is_set() or time.monotonic() > deadline:
                raise self._failure(child.status)

    def _failure(self, status: int | None) -> SetupError:
        ending = "stopped answering" if status is None else process.describe_exit(status)
        return SetupError(f"The C# compiler {ending}.", fix="See its log, or use --player=simulated.", log=self._log)
