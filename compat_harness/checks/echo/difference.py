"""One value that did not arrive as it was sent."""

import math
from dataclasses import dataclass
from enum import Enum
from typing import Any

_LONGEST = 100
# How far two numbers may differ: by this much, or by this share of a large one.
TOLERANCE = 1e-5
RELATIVE_TOLERANCE = 1.2e-7


class Direction(str, Enum):
    TO_PYTHON = "from C# to Python"
    TO_CSHARP = "from Python to C#"
    # The package did not do what its agent was set up to do.
    INSIDE = "inside the package"


@dataclass(frozen=True)
class Difference:
    direction: Direction
    # The kind of value, as in "rewards".
    topic: str
    # Which one, as in "the reward".
    what: str
    step: int
    sent: str
    arrived: str
    agent: str | None = None
    # Whether the values are all there, with an image's axes in another order.
    is_misread: bool = False

    def __str__(self) -> str:
        whose = f" of {self.agent}" if self.agent else ""
        place = f"{self.what}{whose} at step {self.step}, {self.direction.value}"
        if self.direction is Direction.INSIDE:
            return f"{place}: expected {self.sent}, got {self.arrived}"
        return f"{place}: sent {self.sent}, arrived {self.arrived}"


def same(sent: Any, arrived: Any) -> bool:
    """Numbers may differ by what a 32-bit float loses, which is far less than one level of a pixel."""
    if isinstance(sent, list | tuple) and isinstance(arrived, list | tuple):
        return len(sent) == len(arrived) and all(map(same, sent, arrived))
    if isinstance(sent, int) and isinstance(arrived, int):
        return sent == arrived
    if isinstance(sent, int | float) and isinstance(arrived, int | float):
        return math.isclose(sent, arrived, rel_tol=RELATIVE_TOLERANCE, abs_tol=TOLERANCE)
    return bool(sent == arrived)


def shown(value: Any) -> str:
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(shown, value))}]"
    text = f"{value:.7g}" if isinstance(value, float) else str(value)
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}..."
