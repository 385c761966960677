"""Which trainer an environment holds, whether it starts, and what mends it. Only its own Python is run."""

import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from compat_harness.declarations.trainer import TrainerDeclarations
from compat_harness.source import places
from compat_harness.trainers import existing, installed, mending
from compat_harness.trainers.existing import ExistingEnvironment
from compat_harness.trainers.mending import StartProblem

__all__ = ["Inspection", "StartProblem", "inspect", "is_environment"]


@dataclass(frozen=True)
class Inspection:
    python: Path
    python_version: str | None = None
    # The version of mlagents, else of mlagents_envs.
    trainer: str | None = None
    protocol: str | None = None
    installed: dict[str, str] = field(default_factory=dict)
    problem: StartProblem | None = None

    @property
    def starts(self) -> bool:
        return self.problem is None


def is_environment(path: Path) -> bool:
    """Runs nothing."""
    return existing.find_python(path) is not None


def inspect(path: Path) -> Inspection:
    try:
        environment = existing.read(path)
    except existing.DoesNotRun as error:
        python = existing.find_python(path) or path
        return Inspection(python, problem=StartProblem("python-broken", error.message, error.fix or ""))
    return Inspection(
        python=environment.python,
        python_version=environment.python_version,
        trainer=environment.trainer_version,
        protocol=TrainerDeclarations(environment.tree).protocol.read,
        installed=installed.reported(environment.versions),
        problem=_why_it_does_not_start(environment),
    )


def _why_it_does_not_start(environment: ExistingEnvironment) -> StartProblem | None:
    """Imports the trainer, or the Python API where that is all there is, and has torch export a tiny model."""
    if environment.trainer_version is None:
        fix = "`compat-harness env VERSION DIR` makes an environment in which a trainer works."
        return StartProblem("no-trainer", "Neither mlagents nor mlagents_envs is installed.", fix)
    if places.TRAINERS_ROOT in environment.packages or "mlagents" in environment.versions:
        module = "mlagents.trainers.learn"
    elif places.ENVS_ROOTS[-1] in environment.packages:
        module = "mlagents.envs.environment"
    else:
        module = "mlagents_envs.environment"
    with tempfile.TemporaryDirectory() as scratch:
        log = Path(scratch, "probe.log")
        status = existing.probe(environment.python, ["start", module], log)
        return None if status == 0 else mending.problem(environment, status, log)
