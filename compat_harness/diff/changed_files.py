"""Picks the files that are worth parsing, which is most of the cost of a comparison."""

import re
from collections.abc import Callable
from contextlib import suppress

from compat_harness.errors import Unreadable
from compat_harness.source.source_files import SourceFiles


def unchanged(old: SourceFiles, new: SourceFiles, *roots: str) -> bool:
    """False for folders that both revisions lack, so that those are reported as unread."""
    return bool(old.paths(*roots)) and old.digest(*roots) == new.digest(*roots)


def with_relatives(
    old: SourceFiles,
    new: SourceFiles,
    changed: list[str],
    others: list[str],
    relatives: Callable[[str], set[str]],
    defines: re.Pattern[str],
) -> list[str]:
    """The changed files, and those of the others that define the types which these build on.

    `relatives` gives the names that some code builds on, and `defines` finds the names that it defines.
    """
    chosen = list(changed)
    defined = {path: set(defines.findall(new.code(path))) for path in others}
    for path in chosen:
        for files in (old, new):
            with suppress(Unreadable):
                wanted = relatives(files.code(path))
                chosen += [other for other, names in defined.items() if names & wanted and other not in chosen]
    return sorted(chosen)
