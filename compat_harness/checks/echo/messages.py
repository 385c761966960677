"""Compares what travels beside the agents: side channels, samplers, the seed and resets."""

import math
import statistics
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from compat_harness.checks.echo import ledgers
from compat_harness.checks.echo.difference import Difference, Direction, same, shown
from compat_harness.checks.echo.ledgers import LedgerEntry, Message, Sampler, only

_ByPlace = dict[tuple[int, str, str], list[Any]]


def differences(
    sender: list[LedgerEntry], receiver: list[LedgerEntry], direction: Direction, lacks: set[str]
) -> Iterator[Difference]:
    sent, received = _by_place(only(ledgers.Sent, sender)), _by_place(only(ledgers.Received, receiver))
    # The player also writes down settings that the package changes by itself.
    watched = {(feature, name) for _, feature, name in sent} | {("environment parameters", "never set")}
    for place in sorted(sent.keys() | received.keys()):
        step, feature, name = place
        if feature not in lacks and (feature, name) in watched and not same(sent[place], received[place]):
            what = f"the {feature}" if name in ("message", feature) else f'"{name}" of the {feature}'
            yield Difference(direction, feature, what, step, _listed(sent[place]), _listed(received[place]))


def reset_differences(player: list[LedgerEntry], trainer: list[LedgerEntry]) -> Iterator[Difference]:
    # The trainer's first reset takes effect as the first step starts.
    sent = {1, *(entry.step for entry in only(ledgers.Reset, trainer))}
    arrived = {max(entry.step, 1) for entry in only(ledgers.Reset, player)}
    for step in sorted(sent ^ arrived):
        words = ("a reset", "nothing") if step in sent else ("nothing", "a reset")
        yield Difference(Direction.TO_CSHARP, "resets", "the command", step, *words)


def sampler_differences(player: list[LedgerEntry], trainer: list[LedgerEntry]) -> Iterator[Difference]:
    samplers = {sampler.name: sampler for sampler in only(Sampler, trainer)}
    for drawn in only(ledgers.Drawn, player):
        sampler = samplers.get(drawn.name)
        if sampler and not _could_give(sampler, drawn.draws):
            if sampler.normal:
                sent = "mean {:g} and deviation {:g}".format(*sampler.normal)
            else:
                sent = f"the intervals {shown(sampler.intervals)}"
            mean, lowest, highest = sum(drawn.draws) / len(drawn.draws), min(drawn.draws), max(drawn.draws)
            arrived = f"{len(drawn.draws)} draws from {lowest:.3g} to {highest:.3g}, with mean {mean:.3g}"
            yield Difference(Direction.TO_CSHARP, "samplers", f"the {drawn.name} sampler", drawn.step, sent, arrived)


def group_differences(player: list[LedgerEntry]) -> Iterator[Difference]:
    """Zero means no group."""
    owners = {0: 0}
    for entry in only(ledgers.Grouped, player):
        if owners.setdefault(entry.id, entry.group) != entry.group:
            what = f"the id of group {entry.group}"
            yield Difference(Direction.INSIDE, "group ids", what, entry.step, "one of its own, above 0", str(entry.id))


def _could_give(sampler: Sampler, draws: tuple[float, ...]) -> bool:
    """The bounds are wide: 200 honest draws miss them less than once in a million seeds."""
    if not all(map(math.isfinite, draws)):
        return False
    if sampler.normal:
        mean, deviation = sampler.normal
        is_centred = abs(statistics.fmean(draws) - mean) < deviation / 2
        return is_centred and 0.7 < statistics.pstdev(draws) / deviation < 1.3
    if not all(any(low <= draw <= high for low, high in sampler.intervals) for draw in draws):
        return False
    # Each half of an interval should get its share of the draws.
    total = sum(high - low for low, high in sampler.intervals)
    halves = [half for low, high in sampler.intervals for half in ((low, (low + high) / 2), ((low + high) / 2, high))]
    shares = [(sum(low <= draw <= high for draw in draws) / len(draws), (high - low) / total) for low, high in halves]
    return all(share > 0 and abs(share - fair) < 0.2 for share, fair in shares)


def _by_place(messages: Sequence[Message]) -> _ByPlace:
    places: _ByPlace = defaultdict(list)
    for message in messages:
        places[message.step, message.feature, message.name].append(message.value)
    return places


def _listed(values: list[Any]) -> str:
    return " then ".join(map(shown, values)) or "nothing"
