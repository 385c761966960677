"""The one door to other programs. Nothing that is started here outlives the harness."""

import os
import shlex
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from compat_harness.system import platforms

SCRIPTS = Path(__file__).with_name("launched")
# Stands before any script that runs a trainer's code.
ON_LOOPBACK = SCRIPTS / "loopback.py"
GRACE_SECONDS = 0.5

# Set on Ctrl-C or SIGTERM. Only the main thread gets the signal, so the others look here.
interrupted = threading.Event()

_PYTHON_VARIABLES = ("PYTHON", "VIRTUAL_ENV", "__PYVENV_LAUNCHER__", "SETUPTOOLS_USE_DISTUTILS")
_PROXY_VARIABLES = ("http_proxy", "https_proxy", "grpc_proxy", "all_proxy")
SECRET_VARIABLES = ("UNITY_LICENSE", "UNITY_SERIAL", "UNITY_EMAIL", "UNITY_PASSWORD")


def stop_if_interrupted() -> None:
    if interrupted.is_set():
        raise KeyboardInterrupt


def clean_environment() -> dict[str, str]:
    """Ours, less licence secrets and whatever would make another Python load the wrong code."""
    dropped = (*_PYTHON_VARIABLES, *SECRET_VARIABLES)
    kept = {name: value for name, value in os.environ.items() if not name.startswith(dropped)}
    return kept | {"PYTHONUTF8": "1", "PYTHONUNBUFFERED": "1"}


def loopback_environment() -> dict[str, str]:
    """For trainers and players: gRPC would send even a loopback connection through a proxy."""
    return {name: value for name, value in clean_environment().items() if name.lower() not in _PROXY_VARIABLES}


def describe_exit(status: int) -> str:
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
    return os.fsencode(f"$ {shlex.join(map(str, command))}\n")


@contextmanager
def started(
    command: Sequence[str | Path],
    *,
    log: Path,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    pass_fds: Sequence[int] = (),
) -> Iterator[Child]:
    """Run a program with its output appended to `log`, and end its whole tree on the way out."""
    stop_if_interrupted()
    words = [str(word) for word in command]
    log.parent.mkdir(parents=True, exist_ok=True)
    with log.open("ab", buffering=0) as output:
        output.write(log_heading(words))
        keeper = subprocess.Popen(
            [sys.executable, "-E", SCRIPTS / "keeper.py", str(GRACE_SECONDS), *words],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=output,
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
    with started(command, log=log, cwd=cwd, env=env) as child:
        return child.wait(timeout)


def output_of(command: Sequence[str | Path]) -> str | None:
    """What a quick question to a program prints, or None if it fails."""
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
