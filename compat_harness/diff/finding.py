"""One thing that a comparison found."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from compat_harness.declarations.fact import Fact
from compat_harness.system.text import listed

Level = Literal["break", "warning", "info"]
Surface = Literal["requirements", "wire", "model", "demo", "cli", "config", "python-api", "csharp-api"]
# The surfaces in a user's project, which `upgrade` and the `project` check report.
ProjectSurface = Literal["scripts", "checkpoint", "scene"]

OLD_TRAINER = "old trainer with new player"
NEW_TRAINER = "new trainer with old player"
EITHER_WAY = "old trainer with new player, and new trainer with old player"
BOTH_NEW = "new trainer with new player"

# The kinds that the release gate looks for.
UNREAD = "unread"
UNBUMPED = "unbumped-protocol"
PAYLOAD = "side-channel-payload"
# How the fix of a warning starts, if a run can decide it.
SETTLE = "Settle it with:"


@dataclass(frozen=True)
class Finding:
    """`fix` is advice for whoever ran the command, and `action` is what a user of the release must do."""

    level: Level
    surface: Surface | ProjectSurface
    kind: str
    message: str
    where: str | None = None
    direction: str | None = None
    fix: str | None = None
    action: str | None = None
    # The side channel that it is about, if any.
    channel: str | None = None
    # For changed logic: a line in `where` for each changed method, or None for one that was removed.
    lines: tuple[int | None, ...] = ()
    # Whether the patch that `upgrade --patch` wrote mends it.
    patched: bool = False


@dataclass(frozen=True)
class Versions:
    """The versions that a revision declares. None where one could not be read."""

    package: str | None
    trainer: str | None


@dataclass(frozen=True)
class Comparison:
    old: Versions
    new: Versions
    findings: list[Finding]


def unread(surface: Surface | ProjectSurface, what: str, label: str, why: str, where: str | None = None) -> Finding:
    message = f"Unread at {label}: {what}. {why}"
    return Finding("warning", surface, UNREAD, message, where, fix="Review this part by other means.")


def unread_facts(surface: Surface, *facts: Fact[Any]) -> Iterator[Finding]:
    """A warning for each reason why some of these facts, all of one half, were not read from source."""
    by_reason: dict[str, list[Fact[Any]]] = {}
    for fact in facts:
        if fact.origin == "unread" and fact.why:
            by_reason.setdefault(fact.why, []).append(fact)
    for why, (first, *others) in by_reason.items():
        titles = [first.title, *(fact.title.partition("side's ")[2] for fact in others)]
        yield unread(surface, f"the {listed(titles, 12)}", first.revision, why)


def additions(surface: Surface, what: str, names: list[str]) -> Iterator[Finding]:
    """One finding for all that is new on a surface."""
    if names:
        yield Finding("info", surface, "added", f"New {what}: {listed(sorted(names), 60)}.")
