"""Starts a program of the trainer's for a check."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from compat_harness.session.setup import Setup
from compat_harness.system import process
from compat_harness.system.process import Child
from compat_harness.trainers.environments import Environment


def variables(environment: Environment, *, uses_gpu: bool = False) -> dict[str, str]:
    # A short run gains nothing from a GPU or from threads, and old libraries fail on new cards.
    defaults = {"OMP_NUM_THREADS": "1"}
    if not uses_gpu:
        defaults["CUDA_VISIBLE_DEVICES"] = "-1"
    return defaults | process.loopback_environment() | environment.variables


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
