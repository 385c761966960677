"""What a check states about itself."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from typing import TYPE_CHECKING

from compat_harness.packages.package import Package
from compat_harness.players.player import CHOSEN_SCENE, NeededScene
from compat_harness.results import Reason
from compat_harness.session.imports import TRAINER_IMPORTS
from compat_harness.session.setup import Outcome, Setup
from compat_harness.settings import Settings
from compat_harness.trainers.trainer import Trainer

if TYPE_CHECKING:
    from compat_harness.projects.training import Training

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
class Reading:
    """A Unity project, and the pair that it is read for."""

    training: "Training"
    # Each is None where the project does not show which package it has.
    trainer: Trainer | None
    package: Package | None
    # Gives the package with its files, which may take a download, or raises a SetupError.
    with_source: Callable[[], Package]
    # The user's trainer config, or each of the project's that fits.
    configs: list[Path]


@dataclass(frozen=True)
class Check:
    name: str
    # None for a check that only reads.
    run: Callable[[Setup], Outcome] | None
    # The failures that it can find. An `expect` entry for any other reason ignores it.
    reasons: frozenset[Reason]
    chosen: Chosen = Chosen.UNDER_ALL
    # Whether it joins this pair's default checks. The package is None for a prebuilt player.
    concerns: Callable[[Trainer, Package | None], bool] | None = None
    scene: NeededScene = CHOSEN_SCENE
    needs_option: Option | None = None
    needs_gym: bool = False
    # Modules that may be imported once for all its runs of a trainer.
    imports: tuple[str, ...] = ()
    # Raises a usage error for settings that it cannot work with, before anything is installed.
    validate: Callable[[Settings], None] = lambda settings: None
    # A check whose run this one judges further, in place of making a run of its own.
    builds_on: "Check | None" = None
    # It takes several times as long as the others, so it starts first when checks run side by side.
    is_long: bool = False
    # Checks whose models it is given, as `Setup.made`.
    takes_models_of: "tuple[Check, ...]" = ()
    # A run that comes first, by the trainer that `needs_option` names.
    first_run: Callable[[Setup], Outcome] | None = None
    # In place of `run`: judges a Unity project from its files, with no trainer installed and no player.
    read: Callable[[Reading], Outcome] | None = None

    @property
    def trains_the_chosen_agents(self) -> bool:
        """Whether it gives the trainer the user's config."""
        return self.scene is CHOSEN_SCENE and (self.builds_on or self).imports == TRAINER_IMPORTS
