"""One thing that is wrong with some versions together."""

from dataclasses import dataclass

from compat_harness.compatibility.features import Feature
from compat_harness.results import Reason


@dataclass(frozen=True)
class Incompatibility:
    # Results give it as their `cause`.
    name: str
    # The check that would show it, and the reason that this check would give.
    check: str
    reason: Reason
    message: str
    fix: str
    # None if it befalls every agent.
    feature: Feature | None = None
    # For a fault in one release's own code: where it is reported. No source that we read declares such a fault.
    source: str | None = None
