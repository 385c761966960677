"""Reads one thing at both revisions, or says why it could not."""

from collections.abc import Callable, Generator
from typing import TypeVar

from compat_harness.contract.compare.finding import Finding, Surface, unread
from compat_harness.contract.compare.reading import StrictTree
from compat_harness.contract.compare.revision import Revision
from compat_harness.errors import SetupError

T = TypeVar("T")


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
