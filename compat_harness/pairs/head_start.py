"""Begins a published trainer's imports before most of ours, since a warm run waits for little else."""

from collections.abc import Sequence
from contextlib import suppress

from compat_harness.compatibility.names import parse_trainer
from compat_harness.errors import HarnessError
from compat_harness.session import imports
from compat_harness.system.forks import ForkServers
from compat_harness.system.progress import Progress
from compat_harness.trainers import environments, trainer
from compat_harness.trainers.recipe import Recipe


def give(python: str, checks: Sequence[str], fork_servers: ForkServers, progress: Progress) -> None:
    """It assumes the default environment. A run that turns out to need another starts its own server."""
    with suppress(HarnessError, OSError, RuntimeError):
        release = parse_trainer(python).release
        if release is None or (checks and "train" not in checks):
            return
        recipe = Recipe(trainer.published(release))
        if imports.can_be_shared(recipe.trainer) and environments.entry_for(recipe).facts():
            with environments.use(recipe, progress) as environment:
                fork_servers.start(imports.of(recipe.trainer, environment, imports.TRAINER_IMPORTS))
