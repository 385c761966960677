"""A player that is ready to start, and the provider that supplies one."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path
from typing import ClassVar, Protocol

from compat_harness.behaviors import Behavior
from compat_harness.compatibility.rows import EpisodeEnd
from compat_harness.formats.wire.schema import STANDARD, WireFormat
from compat_harness.packages.library import Library
from compat_harness.packages.package import Package
from compat_harness.players.methods import Method
from compat_harness.results import Judgement
from compat_harness.settings import Settings
from compat_harness.source.repository import Repository
from compat_harness.system.progress import Progress


@dataclass(frozen=True)
class NeededScene:
    """What a check needs the player to hold."""

    what: str
    # For a check with agents of its own: the function, as `module:name`, that gives the dotnet player their plan.
    own_plan: str | None = None
    # Whether such a check can make do with the simulated player's agents.
    can_be_simulated: bool = False
    # Whether the package must be built on its real inference library.
    needs_library: bool = False


CHOSEN_SCENE = NeededScene("the scene or behaviours that the user chose")
SINGLE_AGENT = NeededScene("a single agent")


class ReleaseEvidence(Enum):
    """When the release gate accepts this player's results."""

    ALWAYS = "always"
    IF_NAMED = "if --player or the config names it"
    IF_ALLOWED = "with --allow-simulated"
    NEVER = "never"


class TrainedModel(Protocol):
    """Shapes leave out the batch dimension."""

    @property
    def path(self) -> Path: ...
    @property
    def imported_inputs(self) -> Mapping[str, tuple[int, ...]]: ...
    @property
    def outputs(self) -> Mapping[str, tuple[int, ...] | None]: ...
    @property
    def constants(self) -> Mapping[str, tuple[int, ...]]: ...


class ModelRunner(ABC):
    """Gives trained models to a player's own C#."""

    # What the `load` check records as `evidence.load` when this runner gave the verdict.
    method: ClassVar[str]
    # Whether a pass here overrules a refusal by the rules that we read from the package's source.
    replaces_declared_rules: ClassVar[bool]
    runs_the_model: ClassVar[bool] = False

    @abstractmethod
    def run(self, models: Mapping[str, TrainedModel], log: Path) -> Judgement:
        """`models` is by behaviour. A skip says why this C# cannot be asked, and the declared rules then decide."""

    def in_scene(self, files: Mapping[str, str]) -> "ModelRunner":
        """For a player whose `files` were replaced by these."""
        return self


@dataclass(frozen=True)
class Player:
    command: tuple[str, ...]
    # Equal for players that a trainer could not tell apart.
    identity: str
    schema: WireFormat = STANDARD
    episode_end: EpisodeEnd | None = None
    # Where they are known before it runs.
    behaviors: tuple[Behavior, ...] = ()
    environment: dict[str, str] = field(default_factory=dict)
    # Written into the folder that it runs in.
    files: dict[str, str] = field(default_factory=dict)
    # A pattern for the line that the player logs when it stops for a limit of its own, and not of the pair.
    own_limit: str | None = None
    model_runner: ModelRunner | None = None
    # Only for the simulated player: makes the same player with other behaviours.
    simulating: "Callable[[tuple[Behavior, ...]], Player] | None" = field(default=None, compare=False)
    # What was assumed, replaced or left unread in making it. Every result of this player carries them.
    notes: tuple[str, ...] = ()
    # Sentences on what could not be read about the agents that it simulates.
    unread_agents: tuple[str, ...] = ()
    # What a pass of this player does not cover, as phrases for the final answer.
    blind_spots: tuple[str, ...] = ()
    # The methods of its C#, if it records which of them run.
    methods: tuple[Method, ...] = ()
    # The real inference library, if it was built on one.
    library: Library | None = None


class Provider(ABC):
    """Supplies one kind of player. The defaults claim as little as possible."""

    kind: ClassVar[str]
    runs_csharp: ClassVar[bool] = False
    # What no result of this kind of player covers, as phrases for the final answer.
    not_tested: ClassVar[tuple[str, ...]] = ()
    # False for a player that brings its own C#, so that `--csharp` means nothing.
    takes_package: ClassVar[bool] = True
    needs_source: ClassVar[bool] = False
    # Whether several may run at once unasked. A user's game may hold a file, a port or much memory.
    runs_side_by_side: ClassVar[bool] = False
    release_evidence: ClassVar[ReleaseEvidence] = ReleaseEvidence.NEVER
    # The checks that the release gate runs on it, whatever else was asked for.
    release_checks: ClassVar[tuple[str, ...]] = ()

    def __init__(self, settings: Settings, repository: Repository | None, progress: Progress) -> None:
        self.settings = settings
        self.repository = repository
        self.progress = progress

    @property
    def argument(self) -> str:
        """What `--player` takes to get this player again."""
        return self.kind

    def can_hold(self, scene: NeededScene) -> bool:
        return scene.own_plan is None

    def missing(self) -> str | None:
        """What this machine lacks for it, the C# source aside. `auto` then passes it over."""
        return None

    def install(self) -> None:  # noqa: B027 (most providers need nothing)
        """Gets the tools that it needs for any package. If that raises, `auto` passes it over."""

    def validate(self) -> None:  # noqa: B027 (most providers have nothing to refuse)
        """Raises a usage error for settings that this player cannot work with."""

    def inputs(self, package: Package | None) -> object | None:
        """What its results depend on, beside the pair and the settings. None means that no result may be reused."""
        return None

    def prepare(self, package: Package, scene: NeededScene) -> None:  # noqa: B027 (most providers gain nothing by it)
        """Does the slow part of `provide` ahead of time, on another thread."""

    @abstractmethod
    def provide(self, package: Package | None, scene: NeededScene) -> AbstractContextManager[Player]:
        """Holds a player of this C#. `package` is None only where `takes_package` is false."""
