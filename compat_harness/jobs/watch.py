"""Waits for an edit to the sources of a pair, or to its configs."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from stat import S_ISDIR

import watchfiles

from compat_harness.errors import SetupError, UsageError
from compat_harness.packages.unity_project import LOCK_FILE, MANIFEST
from compat_harness.pairs.pair import Pair
from compat_harness.pairs.resolver import Resolver
from compat_harness.settings import config_file
from compat_harness.source import places
from compat_harness.source.trees import FolderTree

# An editor's save, or a checkout, is many events. They count as one until this many milliseconds are quiet.
_QUIET_MILLISECONDS = 50


@dataclass(frozen=True)
class Watched:
    """Any of these may be absent for now."""

    folders: frozenset[Path]
    files: frozenset[Path]

    def __or__(self, other: "Watched") -> "Watched":
        return Watched(self.folders | other.folders, self.files | other.files)

    def require_some(self) -> None:
        if not any(path.exists() for path in self.folders | self.files):
            raise UsageError(
                "--watch has nothing to watch, since neither half can be edited.",
                fix="Make a half `local`, or give --csharp a package's folder.",
            )


def inputs_of(pair: Pair, resolver: Resolver) -> Watched:
    """Where the pair's code and configs can be edited."""
    repository, settings = resolver.repository, resolver.settings
    folders = [Path(extra) for extra in settings.extra_requirements]
    files = [
        settings.config or (repository.root / config_file.DEFAULT_NAME if repository else None),
        settings.trainer_config,
    ]
    if repository and pair.python.is_local:
        folders += [repository.root / place for place in places.PYTHON_FOLDERS]
    if repository and pair.csharp and pair.csharp.is_local:
        inside = ("",) if repository.package_only else places.CSHARP_FOLDERS
        folders += [repository.root / place for place in inside]
    elif pair.csharp and (path := pair.csharp.path):
        # It may be a `.tgz`, a link to a package, or a project that names one.
        files.append(path)
        if project := resolver.project_folder(pair.csharp):
            files += [project.root / MANIFEST, project.root / LOCK_FILE]
            folders += [project.root / "Assets", project.root / "ProjectSettings"]
        with suppress(SetupError):
            tree = resolver.package(pair.csharp).tree
            folders += [tree.root] if isinstance(tree, FolderTree) else []
    return Watched(frozenset(map(Path.absolute, folders)), frozenset(filter(None, files)))


def stamp(path: Path) -> tuple[int, ...]:
    """Changes when a file is saved, and when a folder is swapped for another."""
    try:
        status = path.stat()
    except OSError:
        return ()
    return (status.st_ino,) if S_ISDIR(status.st_mode) else (status.st_ino, status.st_mtime_ns, status.st_size)


def edits(current: Callable[[], Watched], our_own: Iterable[Path]) -> Iterator[None]:
    """Yields at once, and then after each edit. One that is made between two turns is not lost."""
    ignored = [path.absolute() for path in our_own]
    # A report is written under a hidden name first.
    ignored += [path.with_name(f".{path.name}.") for path in ignored if path.name]
    while True:
        with suppress(FileNotFoundError):  # A folder went just as the watching began.
            yield from _until_replaced(current, watchfiles.DefaultFilter(ignore_paths=ignored))


def _until_replaced(current: Callable[[], Watched], wanted: watchfiles.BaseFilter) -> Iterator[None]:
    """The system watches a folder and not its name, so a new folder of the same name needs a new watch."""

    def stamps() -> dict[Path, tuple[int, ...]]:
        return {path: stamp(path) for path in current().folders | current().files}

    at_first = stamps()
    folders = [str(folder) for folder in current().folders if os.path.exists(folder)]  # noqa: PTH110 (never raises)
    batches = watchfiles.watch(
        *folders, watch_filter=wanted, step=_QUIET_MILLISECONDS, rust_timeout=100, yield_on_timeout=True
    )
    with closing(batches):
        next(batches)  # Watching begins here.
        yield
        for changes in batches:
            # A folder that is deleted and made again may get its old number back.
            if stamps() != at_first or any(path in folders for _, path in changes):
                return
            if changes:
                yield
