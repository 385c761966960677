"""Bisection over any history, merges included. Pure: the caller does the testing."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal

Answer = Literal["good", "bad", "skip"]


def first_bad(
    parents: Mapping[str, Sequence[str]], content: Callable[[str], object], test: Callable[[str], Answer]
) -> list[str]:
    """The revisions that may be the first bad one: just one, unless some could not be tested.

    `parents` lists the revisions after the good end, parents first, and ends with the bad end.
    Revisions with equal `content` test alike, so only those that change it are tested, once each.
    """
    names = list(parents)
    bit = {name: 1 << position for position, name in enumerate(names)}
    ancestry: dict[str, int] = {}  # A bit for the revision and for each ancestor.
    for name in names:
        ancestry[name] = bit[name]
        for parent in parents[name]:
            ancestry[name] |= ancestry.get(parent, 0)

    def origin(name: str) -> str:
        """The revision in the range that brought in this one's content."""
        while same := next((p for p in parents[name] if p in bit and content(p) == content(name)), None):
            name = same
        return name

    changers = [name for name in names if all(content(parent) != content(name) for parent in parents[name])]
    bad = origin(names[-1])
    answers: dict[object, Answer] = {content(bad): "bad"}
    suspects = (sum(bit[name] for name in changers) | bit[bad]) & ancestry[bad]
    skipped: list[int] = []

    def usefulness(name: str) -> tuple[int, int]:
        below = (ancestry[name] & suspects).bit_count()
        # Revisions that cannot be tested come in runs, so keep away from them as well as from the ends.
        apart = [abs(below - (other & suspects).bit_count()) for other in skipped]
        halving = min(below, suspects.bit_count() - below)
        return min([halving, *apart]), halving

    while True:
        untried = [n for n in names if bit[n] & suspects and n != bad and answers.get(content(n)) != "skip"]
        if not untried:
            return [name for name in names if bit[name] & suspects]
        choice = max(untried, key=usefulness)
        if content(choice) not in answers:
            answers[content(choice)] = test(choice)
        match answers[content(choice)]:
            case "good":
                suspects &= ~ancestry[choice]
            case "bad":
                bad, suspects = choice, suspects & ancestry[choice]
            case "skip":
                skipped.append(ancestry[choice])
