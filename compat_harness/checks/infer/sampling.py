"""Whether the actions of the unchanged model are drawn as the model says."""

import math
from collections import defaultdict
from collections.abc import Iterator

from compat_harness.checks.infer.actions import Actions, Expected
from compat_harness.checks.infer.comparison import TOLERANCE

# The chance that a sound package fails one count.
_FALSE_ALARM = 1e-9


def misdrawn(got: list[Actions], expected: list[Expected]) -> str | None:
    events: dict[str, list[tuple[bool, float]]] = defaultdict(list)
    for actions, reference in zip(got, expected, strict=True):
        for what, happened, chance in _events(actions, reference):
            events[what].append((happened, chance))
    for what, draws in events.items():
        count, chances = sum(happened for happened, _ in draws), [chance for _, chance in draws]
        if abs(count - sum(chances)) > _allowed_gap(chances):
            return f"In {len(draws)} draws, {what} {count} times, and the model gives about {round(sum(chances))}."
    return None


def _events(actions: Actions, reference: Expected) -> Iterator[tuple[str, bool, float]]:
    for value, one, other in zip(actions.continuous, reference.low, reference.steady.continuous, strict=True):
        low, high = sorted((one, other))
        # Clipping makes many draws equal, and a model may have next to no noise.
        if high - low > 100 * TOLERANCE and max(abs(low), abs(high)) < 1 - TOLERANCE:
            yield "a continuous action was in the lowest quarter of its range", value < low, 0.25
            yield "a continuous action was in the middle half of its range", low <= value <= high, 0.5
            yield "a continuous action was in the highest quarter of its range", value > high, 0.25
    for branch, ratings in enumerate(reference.ratings):
        weights = [math.exp(rating - max(ratings)) for rating in ratings]
        chances = [weight / sum(weights) for weight in weights]
        for action, chance in enumerate(chances):
            yield f"action {action} of branch {branch} was chosen", actions.discrete[branch] == action, chance
        yield "the likeliest action was chosen", actions.discrete[branch] == chances.index(max(chances)), max(chances)


def _allowed_gap(chances: list[float]) -> float:
    """The lesser of Hoeffding's and Bernstein's bounds for a sum of independent draws."""
    surprise, variance = math.log(2 / _FALSE_ALARM), sum(chance * (1 - chance) for chance in chances)
    bernstein = surprise / 3 + math.sqrt((surprise / 3) ** 2 + 2 * surprise * variance)
    return min(math.sqrt(len(chances) * surprise / 2), bernstein)
