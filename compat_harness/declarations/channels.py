"""A side channel, as either half declares it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from compat_harness.compatibility.catalog import SideChannelIds

GUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.I)
# Before ids were GUIDs, these numbers were kept for built-in channels.
BUILT_IN_NUMBERS = range(1, 1000)


@dataclass(frozen=True)
class Value:
    """One value in a message."""

    type: str
    # The variable that it is written from or read into.
    name: str


@dataclass(frozen=True)
class Channel:
    id: str
    name: str
    where: str
    # What each method reads or writes, in the order of the source.
    payloads: dict[str, tuple[Value, ...]] = field(default_factory=dict)
    # The values of the enums in its file, by `Enum.Member`.
    tags: dict[str, int] = field(default_factory=dict)


def framing(ids: Iterable[str]) -> SideChannelIds:
    ids = list(ids)
    if not ids:
        return "none"
    return "int" if all(map(str.isdigit, ids)) else "guid"
