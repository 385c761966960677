"""Waits for an edit to the sources of a pair."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import watchfiles

from compat_harness.errors import SetupError, UsageError
from compat_harness.pairs.pair import Pair
from compat_harness.pairs.resolver import Resolver
from compat_harness.source import places
from compat_harness.source.trees import FolderTree

# An editor's save, or a checkout, is many events. They count as one until this many milliseconds are quiet.
_QUIET_MILLISECONDS = 50


def folders_of(pair: Pair, resolver: Resolver) -> list[Path]:
    """Where the pair's code can be edited."""
    repository = resolver.repository
    found = [Path(extra) for extra in resolver.settings.extra_requirements]
    if repository and pair.python.is_local:
        found += [repository.root / place for place in places.PYTHON_FOLDERS]
    if repository and pair.csharp and pair.csharp.is_local:
        inside = ("",) if repository.package_only else places.CSHARP_FOLDERS
        found += [repository.root / place for place in inside]
    elif pair.csharp and pair.csharp.path:
        with suppress(SetupError):
            tree = resolver.package(pair.csharp).tree
            found += [tree.root] if isinstance(tree, FolderTree) else []
    if folders := [folder for folder in found if folder.is_dir()]:
        return folders
    raise UsageError(
        "--watch has nothing to watch, since neither half can be edited.",
        fix="Make a half `local`, or give --csharp a package's folder.",
    )


def edits(folders: list[Path], output: Path) -> Iterator[None]:
    """Yields at once, and then after each edit. One that is made between two turns is not lost."""
    not_our_own = watchfiles.DefaultFilter(ignore_paths=[output.absolute()])
    batches = watchfiles.watch(
        *folders, watch_filter=not_our_own, step=_QUIET_MILLISECONDS, rust_timeout=100, yield_on_timeout=True
    )
    next(batches)  # Watching begins here.
    yield
    for changes in batches:
        if changes:
            yield
