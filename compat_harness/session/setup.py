"""The input of a check, `Setup`, and its output, `Outcome`."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from compat_harness.behaviors import Behavior
from compat_harness.formats.models import Model
from compat_harness.packages.package import Package
from compat_harness.players.player import Player
from compat_harness.results import Judgement, Verdict
from compat_harness.session.wire.record import Record
from compat_harness.settings import Settings
from compat_harness.system.forks import ForkServer
from compat_harness.trainers.environments import Environment
from compat_harness.trainers.trainer import Trainer


@dataclass(frozen=True)
class Outcome:
    """A check's judgement, with the evidence for it."""

    judgement: Judgement
    # Goes into the JSON report as it is.
    evidence: dict[str, Any] = field(default_factory=dict)
    # Keys hold the party whose log it is, as in `trainer` or `player-1`.
    logs: dict[str, Path] = field(default_factory=dict)
    wire: Record = field(default_factory=lambda: Record(()))
    models: dict[str, Model] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    # What a pass does not cover, as phrases for the final answer.
    not_tested: tuple[str, ...] = ()

    @property
    def passed(self) -> bool:
        return self.judgement.verdict is Verdict.PASS

    def judged(self, judgement: Judgement, **evidence: Any) -> "Outcome":
        """This outcome with another judgement, and more evidence."""
        return replace(self, judgement=judgement, evidence=self.evidence | evidence)

    def noting(self, *notes: str) -> "Outcome":
        return replace(self, notes=(*self.notes, *notes))

    def leaving_out(self, *not_tested: str) -> "Outcome":
        return replace(self, not_tested=(*self.not_tested, *not_tested))


@dataclass(frozen=True)
class Made:
    """The models that another check trained, each with its behaviour as the wire showed it."""

    models: dict[Path, Behavior]
    # That check's outcome, unless it passed.
    trouble: Outcome | None = None
    # Whether they come from the cache, and not from this command.
    is_kept: bool = False


@dataclass(frozen=True)
class Setup:
    """An installed trainer and a ready player."""

    trainer: Trainer
    environment: Environment
    player: Player
    # None for a prebuilt player.
    package: Package | None
    settings: Settings
    # Named after the run id.
    folder: Path
    # The outcome of the check's `builds_on` or `first_run`, which ran in the same folder.
    earlier: Outcome | None = None
    # A process that has already imported the check's `imports`. Without it, every program starts afresh.
    fork_server: ForkServer | None = None
    # By the name of each check in `takes_models_of` that bears on this pair.
    made: dict[str, Made] = field(default_factory=dict)

    @property
    def run_id(self) -> str:
        return self.folder.name
