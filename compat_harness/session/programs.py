"""Starts a program of the trainer's for a check."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from compat_harness.session.setup import Setup
from compat_harness.system import process
from compat_harness.system.process import Child


@contextmanager
def started(
    setup: Setup, command: Sequence[str | Path], *, log: Path, cwd: Path, env: Mapping[str, str]
) -> Iterator[Child]:
    """Forked where that is safe. A GPU's driver does not survive a fork."""
    if setup.fork_server and env.get("CUDA_VISIBLE_DEVICES") == "-1":
        with setup.fork_server.started(command, log=log, cwd=cwd, env=env, patience=setup.settings.deadline) as child:
            if child:
                yield child
                return
    with process.started(command, log=log, cwd=cwd, env=env) as child:
        yield child
