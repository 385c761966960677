"""The features of agents with which a pair can fail, and which of them a set of agents uses."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum

from compat_harness.behaviors import Behavior


class Feature(Enum):
    """Each value completes "agents with ..."."""

    IMAGES = "images"
    RAW_IMAGES = "uncompressed images"
    IMAGES_AND_VECTORS = "images beside a vector"
    RESNET = "a ResNet encoder"
    SEVERAL_VECTORS = "several vector observations"
    MEMORY = "memory"
    CONTINUOUS = "continuous actions"
    DISCRETE = "discrete actions"
    ONLY_DISCRETE = "only discrete actions"
    HYBRID = "hybrid actions"
    RAYS = "ray sensors"
    VARIABLE_LENGTH = "variable-length observations"
    # The same agents, for a trainer that has no such observations.
    BUFFER_SENSOR = "a buffer sensor"
    GOALS = "goal signals"
    GROUPS = "groups"
    SELF_PLAY = "self-play"
    SAC = "SAC"
    CURRICULUM = "a curriculum"
    STATS = "stats"
    DEMOS = "demonstrations"


@dataclass(frozen=True)
class Usage:
    """A feature that is in neither set is known not to be used."""

    used: frozenset[Feature] = frozenset()
    # Those that the agents may use, in a part that could not be read.
    unread: frozenset[Feature] = frozenset()

    @classmethod
    def of(cls, behaviors: Iterable[Behavior]) -> "Usage":
        used: set[Feature] = set()
        for behavior in behaviors:
            has_a_table = any(len(shape) == 2 for shape in behavior.observations)
            shown = {
                Feature.IMAGES: behavior.has_camera,
                Feature.RAW_IMAGES: behavior.raw_images,
                Feature.IMAGES_AND_VECTORS: behavior.has_camera and 1 in map(len, behavior.observations),
                Feature.SEVERAL_VECTORS: list(map(len, behavior.observations)).count(1) > 1,
                Feature.CONTINUOUS: behavior.continuous,
                Feature.DISCRETE: behavior.discrete,
                Feature.ONLY_DISCRETE: behavior.discrete and not behavior.continuous,
                Feature.HYBRID: behavior.is_hybrid,
                Feature.VARIABLE_LENGTH: has_a_table,
                Feature.BUFFER_SENSOR: has_a_table,
                Feature.GROUPS: behavior.group_size,
            }
            used |= {feature for feature, is_shown in shown.items() if is_shown}
        return cls(frozenset(used))

    def __or__(self, other: "Usage") -> "Usage":
        used = self.used | other.used
        return Usage(used, (self.unread | other.unread) - used)

    def includes(self, feature: Feature | None) -> bool:
        """None stands for what every agent needs."""
        if feature is Feature.RESNET and Feature.IMAGES not in self.used | self.unread:
            return False  # Only images go through an encoder.
        return feature is None or feature in self.used


# A choice of network, and a kind of agent that one half lacks, count only for those who are seen to use them.
_KINDS = frozenset(Feature) - {Feature.RESNET, Feature.BUFFER_SENSOR}
# When the user brings no agents, the question is about all of them.
EVERY_KIND = Usage(used=_KINDS)
UNKNOWN_AGENTS = Usage(unread=_KINDS)
# What agents' shapes show, and a published pair can fail on.
UNKNOWN_SHAPES = Usage(
    unread=frozenset(
        {
            Feature.IMAGES,
            Feature.RAW_IMAGES,
            Feature.IMAGES_AND_VECTORS,
            Feature.SEVERAL_VECTORS,
            Feature.VARIABLE_LENGTH,
            Feature.BUFFER_SENSOR,
            Feature.CONTINUOUS,
            Feature.ONLY_DISCRETE,
        }
    )
)
WITH_MEMORY = Usage(used=frozenset({Feature.MEMORY}))
# Features by what shows them: the agents' shapes, a trainer config alone, or only the game's components and scripts.
IN_SHAPES = frozenset({Feature.DISCRETE, Feature.HYBRID, Feature.VARIABLE_LENGTH})
IN_A_NETWORK = frozenset({Feature.MEMORY, Feature.RESNET})
IN_A_CONFIG = IN_A_NETWORK | {Feature.SELF_PLAY, Feature.SAC, Feature.CURRICULUM}
IN_THE_GAME = frozenset({Feature.RAYS, Feature.GOALS, Feature.GROUPS, Feature.STATS, Feature.DEMOS})
