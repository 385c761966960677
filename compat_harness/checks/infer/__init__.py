"""The `infer` check: the package runs the models on its real inference library, and agents get the right actions."""

from compat_harness.checks import features, load, train
from compat_harness.checks.check import Check, Chosen
from compat_harness.checks.infer import stage
from compat_harness.compatibility import operators
from compat_harness.packages import library
from compat_harness.packages.package import Package
from compat_harness.players.player import NeededScene
from compat_harness.results import Reason
from compat_harness.session.setup import Outcome, Setup
from compat_harness.trainers.trainer import Trainer


def _run(setup: Setup) -> Outcome:
    with stage.opened(setup) as opened:
        # Imported only now, since it brings numpy, and every command reads the table of checks.
        from compat_harness.checks.infer import survey

        return survey.run(setup, opened)


def _has_its_library(trainer: Trainer, package: Package | None) -> bool:
    """Its licence is the user's to accept, so a default run never downloads it."""
    found = library.on_this_machine(package) if package else None
    return found is not None and operators.has_source(found.release)


CHECK = Check(
    "infer",
    _run,
    load.CHECK.reasons | {Reason.INFERENCE_DIFFERS},
    chosen=Chosen.BY_DEFAULT,
    concerns=_has_its_library,
    scene=NeededScene("the package's inference library", f"{__name__}.scene:plan", needs_library=True),
    takes_models_of=(train.CHECK, features.CHECK),
)
