"""What a check states about itself, what it is given, and what it gives back."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import Enum
from pathlib import Path
from typing import Any

from compat_harness.checks.models import Model
from compat_harness.checks.session.wire.record import Record
from compat_harness.config.settings import Settings
from compat_harness.players.package import Package
from compat_harness.players.player import Player, Scene
from compat_harness.results import Judgement, Reason, Verdict
from compat_harness.system.forks import ForkServer
from compat_harness.trainers.environments import Environment
from compat_harness.trainers.trainer import Trainer

# What any check that connects a trainer to a player can find.
SESSION_REASONS = frozenset(
    {
        Reason.CSHARP_BROKEN,
        Reason.HANDSHAKE_REFUSED,
        Reason.NEVER_CONNECTED,
        Reason.PLAYER_CRASHED,
        Reason.PLAYER_ERROR,
        Reason.PLAYER_STALLED,
        Reason.TRAINER_CRASHED,
        Reason.STOPPED_EARLY,
        Reason.ACTIONS_MISCOUNTED,
        Reason.ACTIONS_IGNORED,
        Reason.OBSERVATIONS_MISREAD,
    }
)

# What a check's programs import, where the trainer has it. torch loads the later ones only once it trains or exports.
TRAINER_IMPORTS = ("mlagents.trainers.learn", "torch._dynamo", "torch.onnx.symbolic_opset9")
API_IMPORTS = ("mlagents_envs.environment", "mlagents.envs.environment")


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
    # Phrases for the answer, on what a pass does not cover.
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
    # Has done the check's `imports`. Without it, every program starts afresh.
    fork_server: ForkServer | None = None

    @property
    def run_id(self) -> str:
        return self.folder.name


class Chosen(Enum):
    """When a check runs without being named. It never does on a player that lacks its scene."""

    BY_DEFAULT = "with no --check, and under --check=all"
    UNDER_ALL = "under --check=all"


@dataclass(frozen=True)
class Option:
    """A setting without which a check cannot run."""

    setting: str
    # Completes "The NAME check needs ...".
    holds: str
    # If so, giving the flag asks for the check.
    serves_only_this_check: bool = False


@dataclass(frozen=True)
class Check:
    name: str
    run: Callable[[Setup], Outcome]
    # The failures that it can find. An `expect` entry for any other reason ignores it.
    reasons: frozenset[Reason]
    chosen: Chosen = Chosen.UNDER_ALL
    scene: Scene = Scene.CHOSEN
    needs_option: Option | None = None
    needs_gym: bool = False
    # Modules that may be imported once for all its runs of a trainer.
    imports: tuple[str, ...] = ()
    # Raises a usage error for settings that it cannot work with, before anything is installed.
    validate: Callable[[Settings], None] = lambda settings: None
    # A check whose run this one judges further, in place of making a run of its own.
    builds_on: "Check | None" = None
    # A run that comes first, by the trainer that `needs_option` names.
    first_run: Callable[[Setup], Outcome] | None = None
