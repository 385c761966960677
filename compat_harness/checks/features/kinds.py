"""The kinds of agent that the check trains, and what each needs of the two halves."""

from dataclasses import dataclass, field, replace
from typing import Any

from compat_harness.behaviors import Behavior
from compat_harness.compatibility.features import Feature
from compat_harness.compatibility.versions import numbers
from compat_harness.trainers.configs import keys

# As in FeatureAgent.cs.
VECTOR = (4,)
# What a known fault can have the check leave out, beside a whole kind. faults.yaml has the same names.
AVERAGES = "averages of stats"
LEAVING_MATES = "group mates that leave"
DEMO_ENDS = "the end of an episode in a demonstration"
RECORDER_LIMIT = "a recorder's step limit"


@dataclass(frozen=True, eq=False)
class Kind:
    feature: Feature
    # One for each team. A kind with none is something more that the plain agents do.
    behaviors: tuple[Behavior, ...] = ()
    # Merged into its behaviour's section of the trainer config.
    settings: dict[str, Any] = field(default_factory=dict)
    # The first trainer that has it.
    since: str = "0.0"
    # A message of the protocol, and the field that the package must have in it.
    on_the_wire: tuple[str, str] | None = None
    needs_csharp: bool = False
    own_name: str | None = None

    @property
    def name(self) -> str:
        """Completes "agents with ...". Lacks.cs has the same names."""
        return self.own_name or self.feature.value

    def is_in_trainer(self, version: str) -> bool:
        """A development version may come before or after what its release adds."""
        return keys.at_least(version, self.since) and not leads_up_to(version, self.since)


def leads_up_to(version: str, release: str) -> bool:
    return "dev" in version and numbers(version) == numbers(release)


PLAIN = Behavior("Plain", (VECTOR,), continuous=2, agents=2, decision_period=1, max_steps=0)


def _like_plain(name: str, **changes: Any) -> tuple[Behavior]:
    return (replace(PLAIN, name=name, **changes),)


def _choosing(name: str, *branches: int, **changes: Any) -> tuple[Behavior]:
    return _like_plain(name, continuous=0, discrete=branches, **changes)


DISCRETE = Kind(Feature.DISCRETE, _choosing("Discrete", 3, 2, 4))
HYBRID = Kind(
    Feature.HYBRID, _like_plain("Hybrid", discrete=(4, 3)), since="0.23.0", on_the_wire=("Action", "discrete_actions")
)
MEMORY = Kind(
    Feature.MEMORY, _choosing("Memory", 3), {"network_settings": {"memory": {"memory_size": 8, "sequence_length": 4}}}
)
# The default encoder takes no image under 20 pixels. Unequal sides show swapped axes.
IMAGES = Kind(Feature.IMAGES, _like_plain("Images", observations=((20, 24, 3), VECTOR)))
# These two give `infer` steps that no other model has, and actions that show every change of the memory.
RESNET = Kind(
    Feature.IMAGES,
    _like_plain("Resnet", observations=((16, 15, 1), VECTOR)),
    {"network_settings": {"vis_encode_type": "resnet"}},
    since="0.23.0",
    own_name="a ResNet encoder",
)
CONTINUOUS_MEMORY = Kind(
    Feature.MEMORY, _like_plain("Recall"), MEMORY.settings, since="0.23.0", own_name="memory and continuous actions"
)
RAYS = Kind(Feature.RAYS, _like_plain("Rays"), needs_csharp=True)
VARIABLE_LENGTH = Kind(
    Feature.VARIABLE_LENGTH,
    _like_plain("Entities", observations=((5, 3), VECTOR)),
    since="0.25.0",
    on_the_wire=("Capabilities", "variableLengthObservation"),
)
GOALS = Kind(Feature.GOALS, _like_plain("Goals", observations=((2,), VECTOR)), since="0.26.0", needs_csharp=True)
GROUPS = Kind(
    Feature.GROUPS,
    _choosing("Group", 3, agents=3, group_size=3),
    {"trainer_type": "poca"},
    since="0.25.0",
    on_the_wire=("Agent", "group_id"),
)
SELF_PLAY = Kind(
    Feature.SELF_PLAY,
    (*_like_plain("Rivals"), *_like_plain("Rivals", team=1)),
    {"self_play": {"save_steps": 15, "swap_steps": 15, "team_change": 40, "window": 2}},
    since="0.14.0",
)
SAC = Kind(
    Feature.SAC,
    _like_plain("Sac"),
    {"trainer_type": "sac", "hyperparameters": {"buffer_size": 256, "steps_per_update": 16}},
)
CURRICULUM = Kind(Feature.CURRICULUM)
STATS = Kind(Feature.STATS, since="0.16.0", needs_csharp=True)
SUMS = Kind(Feature.STATS, own_name="summed stats", since="0.24.0", needs_csharp=True)
HISTOGRAMS = Kind(Feature.STATS, own_name="histograms", since="0.24.0", needs_csharp=True)
DEMOS = Kind(Feature.DEMOS, needs_csharp=True)

EVERY = (
    DISCRETE,
    HYBRID,
    MEMORY,
    CONTINUOUS_MEMORY,
    IMAGES,
    RESNET,
    RAYS,
    VARIABLE_LENGTH,
    GOALS,
    GROUPS,
    SELF_PLAY,
    SAC,
    CURRICULUM,
    STATS,
    SUMS,
    HISTOGRAMS,
    DEMOS,
)
Kinds = tuple[Kind, ...]


def behaviors_of(kinds: Kinds) -> tuple[Behavior, ...]:
    return (PLAIN, *(behavior for kind in kinds for behavior in kind.behaviors))


def by_behavior(kinds: Kinds) -> dict[str, Kind | None]:
    """The plain agents are of no kind."""
    return {PLAIN.name: None, **{behavior.name: kind for kind in kinds for behavior in kind.behaviors}}
