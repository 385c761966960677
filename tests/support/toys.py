"""A toy player and a toy check, each made of nothing but a value here and a line in a table."""

from contextlib import contextmanager

from compat_harness.checks.check import Check
from compat_harness.players.player import Player, Provider
from compat_harness.results import Reason, failed, passed
from compat_harness.session.setup import Outcome
from compat_harness.system import process


class ToyProvider(Provider):
    kind = "toy"
    not_tested = ("all but the version, which is all that the toy says",)

    @contextmanager
    def provide(self, package, scene):
        yield Player(("echo", package.version), identity=package.version)


def ask_the_version(setup):
    said = process.output_of(setup.player.command)
    if said.startswith("2."):
        return Outcome(passed(f"Trainer {setup.trainer.version} heard {said}."), {"said": said})
    return Outcome(failed(Reason.VALUES_DIFFER, f"The toy said {said}."), {"said": said})


CHECK = Check("chat", ask_the_version, frozenset({Reason.VALUES_DIFFER}))

if __name__ == "__main__":
    from compat_harness.checks.table import CHECKS
    from compat_harness.cli import main
    from compat_harness.players.table import PROVIDERS

    PROVIDERS["toy"] = "tests.support.toys:ToyProvider"
    CHECKS["chat"] = "tests.support.toys:CHECK"
    main()
