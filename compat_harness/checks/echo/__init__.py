"""The `echo` check: a script on the trainer's API and agents on the package's API exchange known values."""

from compat_harness.checks.check import SESSION_REASONS, Check, Chosen
from compat_harness.players.player import NeededScene
from compat_harness.results import Reason
from compat_harness.session.imports import API_IMPORTS
from compat_harness.session.setup import Outcome, Setup


def _run(setup: Setup) -> Outcome:
    # Imported only now. It brings numpy and pydantic, and every command reads the table of checks.
    from compat_harness.checks.echo import exchange

    return exchange.run(setup)


CHECK = Check(
    "echo",
    _run,
    SESSION_REASONS | {Reason.VALUES_DIFFER},
    chosen=Chosen.BY_DEFAULT,
    scene=NeededScene("agents that report what they were handed", f"{__name__}.scene:plan"),
    imports=API_IMPORTS,
)
