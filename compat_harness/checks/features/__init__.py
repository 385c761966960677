"""The `features` check: agents of every kind train in one session, and each model loads."""

from compat_harness.checks import load
from compat_harness.checks.check import Check, Chosen
from compat_harness.packages.package import Package
from compat_harness.players.player import NeededScene
from compat_harness.session.imports import TRAINER_IMPORTS
from compat_harness.session.setup import Outcome, Setup
from compat_harness.trainers.trainer import Trainer


def _run(setup: Setup) -> Outcome:
    # Imported only now, since every command reads the table of checks.
    from compat_harness.checks.features import survey

    return survey.run(setup)


def _has_an_unpublished_half(trainer: Trainer, package: Package | None) -> bool:
    """For a published pair, the catalogue holds what this check found."""
    return not (trainer.catalogued and package and package.catalogued)


CHECK = Check(
    "features",
    _run,
    load.CHECK.reasons,
    chosen=Chosen.BY_DEFAULT,
    concerns=_has_an_unpublished_half,
    scene=NeededScene("agents of every kind", f"{__name__}.scene:plan", can_be_simulated=True),
    imports=TRAINER_IMPORTS,
    is_long=True,
)
