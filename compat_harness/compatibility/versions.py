"""The four kinds of version. `1.0.0` names a different release in each of the first three."""

import re
from typing import NewType

TrainerVersion = NewType("TrainerVersion", str)
PackageVersion = NewType("PackageVersion", str)
ProtocolVersion = NewType("ProtocolVersion", str)
Tag = NewType("Tag", str)

Numbers = tuple[int, int, int]
Precedence = tuple[Numbers, bool, tuple[str, ...]]

_LEADING_NUMBERS = re.compile(r"v?(\d{1,9})\.(\d{1,9})(?:\.(\d{1,9}))?(?:$|[-+]|\.?[a-z])", re.ASCII | re.I)


def numbers(version: str) -> Numbers | None:
    """`1.0.0-preview` and `1.0` are both (1, 0, 0). `API-14` has no such numbers."""
    match = _LEADING_NUMBERS.match(version)
    return (int(match[1]), int(match[2]), int(match[3] or 0)) if match else None


def precedence(version: str) -> Precedence:
    """Sorts package versions as Unity does: `2.0.0-exp.1`, then `2.0.0-pre.3`, then `2.0.0`."""
    suffix = version.lower().partition("+")[0].partition("-")[2]
    # Padding makes `exp.10` sort after `exp.9`.
    parts = tuple(part.zfill(9) if part.isdigit() else part for part in suffix.split("."))
    return numbers(version) or (0, 0, 0), not suffix, parts


def is_within(version: str, since: str | None, until: str | None) -> bool:
    """`until` is the first version outside. None leaves that end open."""
    own = precedence(version)
    return (since is None or precedence(since) <= own) and (until is None or own < precedence(until))


def accepts(trainer: ProtocolVersion, player: ProtocolVersion) -> bool:
    """Whether a trainer goes on after the handshake. A package may still refuse it: see `catalog.refuses`."""
    ours, theirs = numbers(trainer), numbers(player)
    if ours is None or theirs is None:
        return trainer == player
    significant = 2 if theirs[0] == 0 else 1
    return ours[:significant] == theirs[:significant]


def resolved(asked: str | None, locked: str | None) -> str | None:
    """What Unity takes from a manifest's entry and the lock file's. A version in a manifest is only a lower bound."""
    if asked and locked and numbers(asked) and numbers(locked):
        return max(asked, locked, key=precedence)
    return asked or locked
