"""What a trainer and a player both declare, and the ways to pair an old one with a new one."""

import shlex
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, wraps
from typing import Any, TypeVar

from compat_harness.diff.finding import EITHER_WAY, NEW_TRAINER, OLD_TRAINER, Finding, Level, Surface, listed, unread
from compat_harness.diff.reading import StrictTree
from compat_harness.diff.schema import Schema
from compat_harness.errors import SetupError
from compat_harness.releases.catalog import SideChannelIds
from compat_harness.releases.versions import ProtocolVersion

T = TypeVar("T")


@dataclass(frozen=True)
class Channel:
    id: str
    where: str
    # The types that it reads or writes, in the order of the source, and its enums' values.
    payload: tuple[str, ...]
    tags: dict[str, int]


def declaration(reader: Callable[[Any], T | None]) -> "cached_property[T | None]":
    """A cached property that is None where it cannot be read. The half keeps the reason."""

    @wraps(reader)
    def read(half: "Half") -> T | None:
        try:
            half.require_source()
            return reader(half)
        except SetupError as error:
            half.reasons[reader.__name__] = error.message
            return None

    return cached_property(read)


class Half(ABC):
    """One side of a revision. Subclasses read each declaration; None always means unread."""

    language: str
    role: str
    roots: tuple[str, ...]
    # The file that holds the protocol version and the port flag.
    main_file: str

    def __init__(self, tree: StrictTree) -> None:
        self.tree = tree
        self.reasons: dict[str, str] = {}

    def require_source(self) -> None:
        self.tree.require(*self.roots)

    def path_of(self, name: str) -> str | None:
        return next((path for path in self.tree.paths(*self.roots) if path.endswith(f"/{name}")), None)

    @property
    @abstractmethod
    def argument(self) -> str:
        """What `--python` or `--csharp` takes for this half."""

    @abstractmethod
    def mentions(self, text: str) -> bool:
        """Whether this stands anywhere in the half's code, in any case."""

    @abstractmethod
    def essence(self, path: str) -> str:
        """A file's code, in a form that comments, layout and imports do not change."""

    @declaration
    def channel_ids(self) -> SideChannelIds | None:
        if not self.channels:
            return None if self.channels is None else "none"
        return "int" if all(channel.id.isdigit() for channel in self.channels.values()) else "guid"

    def uses_field(self, name: str) -> bool | None:
        """Whether the hand-written code names this protobuf field."""
        return None if self.field_words is None else name.replace("_", "").lower() in self.field_words

    def unread(self, surface: Surface, titles: dict[str, str]) -> Iterator[Finding]:
        """A warning for each reason why some of these declarations are unknown."""
        by_reason: dict[str, list[str]] = {}
        for name, title in titles.items():
            if getattr(self, name) is None:
                reason = self.reasons.get(name, "The source does not declare this in any known way.")
                by_reason.setdefault(reason, []).append(title)
        for reason, missing in by_reason.items():
            yield unread(surface, f"the {self.language} side's {listed(missing, 10)}", self.tree.label, reason)

    protocol: "cached_property[ProtocolVersion | None]"
    port_flag: "cached_property[str | None]"
    schema: "cached_property[Schema | None]"
    capabilities: "cached_property[frozenset[str] | None]"
    channels: "cached_property[dict[str, Channel] | None]"
    answers_done_agents: "cached_property[bool | None]"
    channels_first: "cached_property[bool | None]"
    field_words: "cached_property[frozenset[str] | None]"
    logic_files: "cached_property[list[str] | None]"


@dataclass(frozen=True)
class Crossing:
    """One half is upgraded from `before` to `after`, while its `peer` stays old."""

    before: Half
    after: Half
    peer: Half

    @property
    def direction(self) -> str:
        return NEW_TRAINER if self.after.role == "trainer" else OLD_TRAINER

    def finding(
        self,
        level: Level,
        kind: str,
        text: str,
        where: str | None,
        fix: str | None = None,
        surface: Surface = "wire",
    ) -> Finding:
        return Finding(level, surface, kind, text, where, self.direction, None if level == "info" else fix)

    def command(self, *options: str) -> str:
        """The run that tries this pair. A simulated player cannot show what C# logic does."""
        by_role = {half.role: half.argument for half in (self.after, self.peer)}
        real_player = ["--player=unity"] if self.after.role == "player" else []
        pair = [f"--python={by_role['trainer']}", f"--csharp={by_role['player']}"]
        return shlex.join(["compat-harness", *pair, *real_player, *options])


def merged(findings: Iterable[Finding]) -> list[Finding]:
    """Joins what both crossings found into one finding, and says on which side each change lies."""
    groups: dict[tuple[str, str, str], list[Finding]] = {}
    for finding in findings:
        groups.setdefault((finding.level, finding.kind, finding.message), []).append(finding)
    sides = {OLD_TRAINER: "C#", NEW_TRAINER: "Python", EITHER_WAY: "C# and Python"}
    joined = []
    for first, *others in groups.values():
        direction = EITHER_WAY if any(o.direction != first.direction for o in others) else first.direction
        where = ", ".join(dict.fromkeys(finding.where for finding in (first, *others) if finding.where))
        message = f"{first.message} (changed in {sides[direction or '']})."
        breaks = None if first.level == "info" else direction
        joined.append(replace(first, message=message, where=where or None, direction=breaks))
    return joined
