"""What the cache holds, and pruning it."""

import fnmatch
import os
import time
from collections.abc import Sequence
from dataclasses import dataclass

from compat_harness.errors import UsageError
from compat_harness.system import cache, platforms

_DAY = 24 * 60 * 60


@dataclass(frozen=True)
class Stored:
    kind: str
    name: str
    bytes: int
    days_unused: float
    finished: bool
    in_use: bool


def survey(entries: Sequence[cache.Entry]) -> tuple[list[Stored], int]:
    """Each entry, and the bytes of all. Entries share files through hard links, which the total counts once."""
    inodes: dict[tuple[int, int], int] = {}
    stored = []
    for entry in entries:
        folders = os.walk(platforms.of_any_length(entry.path))
        files = [os.lstat(f"{folder}{os.sep}{name}") for folder, _, names in folders for name in names]
        own = {(file.st_dev, file.st_ino): file.st_size for file in files}
        inodes |= own
        stored.append(
            Stored(
                entry.kind,
                entry.name,
                sum(own.values()),
                round(_days_unused(entry), 2),
                entry.facts() is not None,
                entry.in_use(),
            )
        )
    return stored, sum(inodes.values())


def chosen(names: Sequence[str], older_than_days: float | None) -> list[cache.Entry]:
    """A name is a kind, an entry's name or its version, with `*` for any text."""
    entries = cache.entries()

    def named(entry: cache.Entry, name: str) -> bool:
        own = (entry.kind, entry.name, entry.name.rpartition("-")[0], f"{entry.kind}/{entry.name}")
        return any(fnmatch.fnmatchcase(word, name) for word in own)

    if unknown := [name for name in names if name not in cache.KINDS and not any(named(e, name) for e in entries)]:
        raise UsageError(
            f"The cache holds nothing called {unknown[0]}.", fix="`compat-harness cache` lists what it holds."
        )
    return [
        entry
        for entry in entries
        if (not names or any(named(entry, name) for name in names))
        and (older_than_days is None or _days_unused(entry) >= older_than_days)
    ]


def _days_unused(entry: cache.Entry) -> float:
    return max(0.0, time.time() - entry.last_used()) / _DAY
