"""The kinds of agent that the check trains, and what each needs of the two halves."""

from dataclasses import dataclass, field, replace
from typing import Any

from compat_harness.behaviors import Behavior
from compat_harness.compatibility.versions import numbers
from compat_harness.trainers.configs import keys

# As in FeatureAgent.cs.
VECTOR = (4,)


@dataclass(frozen=True, eq=False)
class Kind:
    # Completes "agents with ...". Lacks.cs has the same names.
    name: str
    # One for each team. A kind with none is something more that the plain agents do.
    behaviors: tuple[Behavior, ...] = ()
    # Merged into its behaviour's section of the trainer config.
    settings: dict[str, Any] = field(default_factory=dict)
    # The first trainer that has it.
    since: str = "0.0"
    # A message of the protocol, and the field that the package must have in it.
    on_the_wire: tuple[str, str] | None = None
    needs_csharp: bool = False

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


DISCRETE = Kind("discrete actions", _choosing("Discrete", 3, 2, 4))
HYBRID = Kind(
    "hybrid actions", _like_plain("Hybrid", discrete=(4, 3)), since="0.23.0", on_the_wire=("Action", "discrete_actions")
)
MEMORY = Kind(
    "memory", _choosing("Memory", 3), {"network_settings": {"memory": {"memory_size": 8, "sequence_length": 4}}}
)
# The default encoder takes no image under 20 pixels. Unequal sides show swapped axes.
IMAGES = Kind("images", _like_plain("Images", observations=((20, 24, 3), VECTOR)))
RAYS = Kind("ray sensors", _like_plain("Rays"), needs_csharp=True)
VARIABLE_LENGTH = Kind(
    "variable-length observations",
    _like_plain("Entities", observations=((5, 3), VECTOR)),
    since="0.24.0",
    on_the_wire=("Capabilities", "variableLengthObservation"),
)
GOALS = Kind("goal signals", _like_plain("Goals", observations=((2,), VECTOR)), since="0.26.0", needs_csharp=True)
GROUPS = Kind(
    "groups",
    _choosing("Group", 3, agents=3, group_size=3),
    {"trainer_type": "poca"},
    since="0.25.0",
    on_the_wire=("Agent", "group_id"),
)
SELF_PLAY = Kind(
    "self-play",
    (*_like_plain("Rivals"), *_like_plain("Rivals", team=1)),
    {"self_play": {"save_steps": 15, "swap_steps": 15, "team_change": 40, "window": 2}},
    since="0.14.0",
)
SAC = Kind(
    "SAC",
    _like_plain("Sac"),
    {"trainer_type": "sac", "hyperparameters": {"buffer_size": 256, "steps_per_update": 16}},
)
CURRICULUM = Kind("a curriculum")
STATS = Kind("stats", since="0.16.0", needs_csharp=True)
SUMS = Kind("summed stats", since="0.24.0", needs_csharp=True)
HISTOGRAMS = Kind("histograms", since="0.24.0", needs_csharp=True)
DEMOS = Kind("demonstrations", needs_csharp=True)

EVERY = (
    DISCRETE,
    HYBRID,
    MEMORY,
    IMAGES,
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
