"""Runs other programs. Nothing that is started here outlives the harness."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from compat_harness.errors import SetupError
from compat_harness.system import platforms, secrets

SCRIPTS = Path(__file__).with_name("launched")
# Wraps a script so that its servers listen on loopback only.
ON_LOOPBACK = SCRIPTS / "loopback.py"
# Starts a script on the harness's own Python. -E also hides PYTHONUTF8.
OUR_PYTHON = (sys.executable, "-E", "-X", "utf8")
GRACE_SECONDS = 0.5
# uv and conda give up on a silent server, but not on one that sends a byte now and then.
INSTALL_SECONDS = 3600.0
_DRAIN_SECONDS = 10.0

# Set on Ctrl-C or SIGTERM. Only the main thread gets the signal, so the others look here.
interrupted = threading.Event()

_PYTHON_VARIABLES = ("PYTHON", "VIRTUAL_ENV", "__PYVENV_LAUNCHER__", "SETUPTOOLS_USE_DISTUTILS")
_PROXY_VARIABLES = ("http_proxy", "https_proxy", "grpc_proxy", "all_proxy")


def stop_if_interrupted() -> None:
    if interrupted.is_set():
        raise KeyboardInterrupt


def clean_environment() -> dict[str, str]:
    """This process's variables, without licence secrets and those that make another Python load the wrong code."""
    dropped = (*_PYTHON_VARIABLES, *secrets.LICENCE_VARIABLES)
    kept = {name: value for name, value in os.environ.items() if not name.startswith(dropped)}
    return kept | {"PYTHONUTF8": "1", "PYTHONUNBUFFERED": "1"}


def loopback_environment() -> dict[str, str]:
    """For trainers and players: gRPC would send even a loopback connection through a proxy."""
    return {name: value for name, value in clean_environment().items() if name.lower() not in _PROXY_VARIABLES}


def describe_exit(status: int | None) -> str:
    """None is for a program that still ran at its timeout."""
    if status is None:
        return "ran out of time"
    try:
        return f"was killed by {signal.Signals(-status).name}"
    except ValueError:
        return f"exited with status {status}"


class Child:
    """A running program. Its exit leaves its descendants alone until the `started` block ends."""

    def __init__(self, reports: IO[bytes], keepers_status: Callable[[], int], *, forked: bool = False) -> None:
        """Its keeper writes the exit status to `reports`. If the keeper dies first, its own status stands in."""
        self.forked = forked
        self.status: int | None = None
        self.exited_at: float | None = None
        self.exited = threading.Event()
        threading.Thread(target=self._await_status, args=(reports, keepers_status), daemon=True).start()

    def wait(self, timeout: float | None = None) -> int | None:
        """The exit status, or None if the program still runs at the timeout."""
        began = time.monotonic()
        while not self.exited.wait(0.05):
            stop_if_interrupted()
            if timeout is not None and time.monotonic() - began > timeout:
                break
        return self.status

    def _await_status(self, reports: IO[bytes], keepers_status: Callable[[], int]) -> None:
        with reports:
            line = reports.readline()
        self.status = int(line) if line.strip() else keepers_status() or -signal.SIGTERM
        self.exited_at = time.monotonic()
        self.exited.set()


def log_heading(command: Sequence[str | Path]) -> bytes:
    return os.fsencode(f"$ {platforms.current().command_line([secrets.redacted(str(word)) for word in command])}\n")


@contextmanager
def _without_secrets(output: IO[bytes]) -> Iterator[IO[bytes]]:
    """A pipe whose lines reach `output` redacted. No secret is ever on disk, so a kill can leave none."""
    reading, writing = os.pipe()
    errors: list[OSError] = []

    def copy() -> None:
        with os.fdopen(reading, "rb") as lines:
            for line in lines:
                try:
                    output.write(
                        secrets.redacted(line.decode(errors="surrogateescape")).encode(errors="surrogateescape")
                    )
                except OSError as error:
                    errors[:] = [error]  # Reading goes on, or the program would wait for ever.

    copier = threading.Thread(target=copy, daemon=True)
    with os.fdopen(writing, "wb") as pipe:
        copier.start()
        try:
            yield pipe
        finally:
            pipe.close()
            # Outside Linux, a process that escaped its keeper may still hold the pipe.
            copier.join(_DRAIN_SECONDS)
    if errors:
        raise errors[0]


@contextmanager
def started(
    command: Sequence[str | Path],
    *,
    log: Path,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    pass_fds: Sequence[int] = (),
    may_print_secrets: bool = False,
) -> Iterator[Child]:
    """Run a program with its output appended to `log`, and end its whole tree on the way out.

    With `may_print_secrets`, the log is redacted, and is complete only after the block.
    """
    stop_if_interrupted()
    words = [str(word) for word in command]
    log.parent.mkdir(parents=True, exist_ok=True)
    with ExitStack() as held:
        output = held.enter_context(log.open("ab", buffering=0))
        output.write(log_heading(words))
        keeper = subprocess.Popen(
            [*OUR_PYTHON, SCRIPTS / "keeper.py", str(GRACE_SECONDS), *words],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=held.enter_context(_without_secrets(output)) if may_print_secrets else output,
            cwd=cwd,
            pass_fds=pass_fds,
            env=clean_environment() if env is None else env,
            **platforms.current().detached,
        )
        assert keeper.stdin and keeper.stdout
        try:
            yield Child(keeper.stdout, keeper.wait)
        finally:
            keeper.stdin.close()
            keeper.wait()


def run(
    command: Sequence[str | Path],
    *,
    log: Path,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    timeout: float | None = None,
) -> int | None:
    """The exit status, or None if the program was ended at the timeout."""
    with started(command, log=log, cwd=cwd, env=env, may_print_secrets=True) as child:
        return child.wait(timeout)


def run_installer(
    command: Sequence[str | Path], *, log: Path, cwd: Path | None = None, env: Mapping[str, str] | None = None
) -> bool:
    """Whether a program that downloads succeeded. One that runs out of time is not worth another attempt."""
    status = run(command, log=log, cwd=cwd, env=env, timeout=INSTALL_SECONDS)
    if status is None:
        raise SetupError(
            f"An install was still running after {INSTALL_SECONDS / 60:.0f} minutes.",
            fix="Check the connection to the package index, or use a nearer mirror, and run it again.",
            log=log,
        )
    return status == 0


def output_of(command: Sequence[str | Path]) -> str | None:
    """The output of a short command, or None if it fails."""
    try:
        return subprocess.run(
            command,
            env=clean_environment(),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=30,
            check=True,
        ).stdout.strip()
    except (OSError, subprocess.SubprocessError):
        return None
