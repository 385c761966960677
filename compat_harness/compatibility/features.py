"""The features of agents with which some pairs fail, and which of them a set of agents uses."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum

from compat_harness.behaviors import Behavior


class Feature(Enum):
    """Each value completes "agents with ..."."""

    IMAGES = "images"
    RAW_IMAGES = "uncompressed images"
    MEMORY = "memory"


@dataclass(frozen=True)
class Usage:
    """A feature that is in neither set is known not to be used."""

    used: frozenset[Feature] = frozenset()
    # Those that the agents may use, in a part that could not be read.
    unread: frozenset[Feature] = frozenset()

    @classmethod
    def of(cls, behaviors: Iterable[Behavior]) -> "Usage":
        used = set()
        for behavior in behaviors:
            if behavior.has_camera:
                used.add(Feature.IMAGES)
            if behavior.raw_images:
                used.add(Feature.RAW_IMAGES)
        return cls(frozenset(used))

    def __or__(self, other: "Usage") -> "Usage":
        used = self.used | other.used
        return Usage(used, (self.unread | other.unread) - used)

    def includes(self, feature: Feature | None) -> bool:
        """None stands for what every agent needs."""
        return feature is None or feature in self.used


# When the user brings no agents, the question is about all of them.
EVERY_KIND = Usage(used=frozenset(Feature))
UNKNOWN_AGENTS = Usage(unread=frozenset(Feature))
UNKNOWN_SENSORS = Usage(unread=frozenset({Feature.IMAGES, Feature.RAW_IMAGES}))
WITH_MEMORY = Usage(used=frozenset({Feature.MEMORY}))
