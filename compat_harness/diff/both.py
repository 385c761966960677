"""Reads the same thing at both revisions."""

import re
from collections.abc import Callable, Generator
from contextlib import suppress
from typing import TypeVar

from compat_harness.diff.finding import Finding, Surface, unread
from compat_harness.diff.reading import StrictTree, Unreadable
from compat_harness.diff.revision import Revision
from compat_harness.errors import SetupError

T = TypeVar("T")


def unchanged(old: Revision, new: Revision, *roots: str) -> bool:
    """Folders that are absent from both are not unchanged but unread."""
    return bool(old.tree.paths(*roots)) and old.tree.digest(*roots) == new.tree.digest(*roots)


def read_both(
    old: Revision, new: Revision, surface: Surface, what: str, reader: Callable[[StrictTree], T]
) -> Generator[Finding, None, tuple[T, T] | None]:
    values = []
    for revision in (old, new):
        try:
            values.append(reader(revision.tree))
        except SetupError as error:
            yield unread(surface, what, revision.label, error.message)
    return (values[0], values[1]) if len(values) == 2 else None


def worth_parsing(
    old: StrictTree,
    new: StrictTree,
    paths: list[str],
    relatives: Callable[[str], set[str]],
    defines: re.Pattern[str],
) -> list[str]:
    """The files that changed, and those that define the types which these build on.

    Parsing is most of the cost of a comparison, and other files cannot bear on its findings.
    """
    chosen = [path for path in paths if not old.same(new, path)]
    others = {path: set(defines.findall(new.code(path))) for path in paths if path not in chosen}
    for path in chosen:
        for tree in (old, new):
            with suppress(Unreadable):
                wanted = relatives(tree.code(path))
                chosen += [other for other, names in others.items() if names & wanted and other not in chosen]
    return sorted(chosen)
