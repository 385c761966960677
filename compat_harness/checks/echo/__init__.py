"""The `echo` check: a script on the trainer's API and agents on the package's API exchange known values."""

from compat_harness.checks.check import API_IMPORTS, SESSION_REASONS, Check, Chosen, Outcome, Setup
from compat_harness.players.player import Scene
from compat_harness.results import Reason


def _run(setup: Setup) -> Outcome:
    # Imported only now. It brings numpy and pydantic, and every command reads the table of checks.
    from compat_harness.checks.echo import exchange

    return exchange.run(setup)


CHECK = Check(
    "echo",
    _run,
    SESSION_REASONS | {Reason.VALUES_DIFFER},
    chosen=Chosen.BY_DEFAULT,
    scene=Scene.ECHO,
    imports=API_IMPORTS,
)
