"""The trees in a git repository: its commits, and the user's working copy."""

import hashlib
import os
import tempfile
from bisect import bisect_left
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from compat_harness.source.commit_links import CommitLinks
from compat_harness.source.git_folder import GitFolder
from compat_harness.source.trees import CANNOT_BE_READ, FolderTree, Tree, check_readable, walk

_LINK_MODE = "120000"
_SUBMODULE_MODE = "160000"
_SUBMODULE = "is a submodule that is not checked out"
# As many as fit on a command line on Windows.
_FILES_AT_ONCE = 80


class _Entry(NamedTuple):
    mode: str
    object_id: str


class CommitTree(Tree):
    """A commit, read straight from git objects."""

    commit: str

    def __init__(self, repository: GitFolder, commit: str, label: str) -> None:
        self.repository = repository
        self.commit = commit
        self.label = label

    @cached_property
    def _stored(self) -> dict[str, _Entry]:
        """The commit's entries under git's own paths, with links not followed."""
        entries = {}
        listing = self.repository.git("ls-tree", "-r", "-z", "--full-tree", self.commit)
        for entry in filter(None, listing.split("\0")):
            details, path = entry.split("\t", 1)
            mode, _kind, object_id = details.split()
            entries[path] = _Entry(mode, object_id)
        return entries

    @cached_property
    def _links(self) -> CommitLinks:
        links = {path: entry for path, entry in self._stored.items() if entry.mode == _LINK_MODE}
        blobs = {path: self.repository.blob(entry.object_id) for path, entry in links.items()}
        targets = {path: None if blob is None else os.fsdecode(blob) for path, blob in blobs.items()}
        stored = sorted(self._stored)
        return CommitLinks(targets, lambda place: _within(stored, [place]))

    @cached_property
    def _entries(self) -> dict[str, _Entry]:
        """Files and submodules, with each link replaced by what it leads to."""
        entries = self._stored | {alias: self._stored[path] for alias, path in self._links.aliases.items()}
        return {self.repository.mount.outer(path): each for path, each in entries.items() if each.mode != _LINK_MODE}

    @cached_property
    def _files(self) -> list[str]:
        return sorted(path for path, entry in self._entries.items() if entry.mode != _SUBMODULE_MODE)

    @cached_property
    def _unread(self) -> dict[str, str]:
        links = {self.repository.mount.outer(path): cause for path, cause in self._links.unread.items()}
        return links | dict.fromkeys(filter(self.is_submodule, self._entries), _SUBMODULE)

    def paths(self, *places: str) -> list[str]:
        return _within(self._files, places)

    def unread(self, *places: str) -> dict[str, str]:
        return {path: cause for path, cause in sorted(self._unread.items()) if _overlaps(path, places)}

    def read(self, path: str) -> bytes | None:
        object_id = self._blob_id(path)
        if object_id is None:
            return None
        check_readable(f"{path} at {self.label}", self.size(path))
        return self.repository.blob(object_id)

    def size(self, path: str) -> int:
        object_id = self._blob_id(path)
        return self.repository.blob_size(object_id) if object_id else 0

    def is_submodule(self, path: str) -> bool:
        return path in self._entries and self._entries[path].mode == _SUBMODULE_MODE

    def has_stored(self, path: str, content: bytes) -> bool:
        """True only if the file has exactly this content, which git's name for it shows without a reading."""
        return self._blob_id(path) == hashlib.sha1(b"blob %d\0%s" % (len(content), content)).hexdigest()

    def digest(self, *places: str) -> str:
        files = [(path, self._entries[path].object_id) for path in self.paths(*places)]
        return hashlib.sha256(ascii([*files, *self.unread(*places)]).encode()).hexdigest()

    def export(self, places: Iterable[str], destination: Path) -> None:
        # `git archive` would drop files that are marked export-ignore. No link is written, since a build
        # would write through it.
        destination.mkdir(parents=True, exist_ok=True)
        files = [",".join((*self._entries[path], path)) for path in self.paths(*places)]
        if not files:
            return
        with tempfile.TemporaryDirectory() as scratch:
            index = Path(scratch, "index")
            for first in range(0, len(files), _FILES_AT_ONCE):
                words = [word for file in files[first : first + _FILES_AT_ONCE] for word in ("--cacheinfo", file)]
                self.repository.git("update-index", "--add", *words, index=index)
            (destination / ".gitattributes").write_bytes(self.read(".gitattributes") or b"")
            self.repository.git(f"--work-tree={destination}", "checkout-index", "-a", "-f", index=index)

    def _blob_id(self, path: str) -> str | None:
        return self._entries[path].object_id if path in self._entries and not self.is_submodule(path) else None


class WorkingTree(FolderTree):
    """The user's files as they are now: tracked or untracked, but not ignored."""

    def __init__(self, repository: GitFolder) -> None:
        super().__init__(repository.root, "local")
        self.mount = repository.mount
        self.repository = repository
        self.commit = repository.resolve("HEAD")

    @cached_property
    def _listed(self) -> list[str]:
        return self._ask_for_files("--cached", "--others")

    @cached_property
    def _untracked(self) -> list[str]:
        """A folder with no tracked file is one entry. That is how git lists a folder that it could not open."""
        return self._ask_for_files("--others", "--directory")

    @cached_property
    def _submodules(self) -> list[str]:
        entries = self.repository.git("ls-files", "-z", "--stage").split("\0")
        return [self.mount.outer(entry.partition("\t")[2]) for entry in entries if entry.startswith(_SUBMODULE_MODE)]

    def unread(self, *places: str) -> dict[str, str]:
        found = super().unread(*places)
        for start in _starts_among(self._untracked, self.mount.inner_places(places)):
            closed = [(path, cause) for path, cause in walk(self.root, start) if cause]
            # git lists every link that it does not ignore, so those are found already.
            found |= {self.mount.outer(path): cause for path, cause in closed if cause.startswith(CANNOT_BE_READ)}
        found |= {path: _SUBMODULE for path in self._submodules if _overlaps(path, places) and self.is_submodule(path)}
        return dict(sorted(found.items()))

    def is_submodule(self, path: str) -> bool:
        inner = self.mount.inner(path)
        if not inner or not _has(self._listed, inner):
            return False
        folder = self.root / inner
        return folder.is_dir() and not folder.is_symlink() and not self.paths(path)

    def _ask_for_files(self, *options: str) -> list[str]:
        listing = self.repository.git("ls-files", "-z", *options, "--exclude-standard")
        # An untracked repository inside this one is listed with a slash at its end.
        return sorted(path.rstrip("/") for path in listing.split("\0") if path)

    def _starts(self, places: list[str]) -> list[str]:
        return _starts_among(self._listed, places)


def _starts_among(listed: list[str], places: list[str]) -> list[str]:
    # git lists a submodule or a link as one entry, and a place may lie inside it.
    inside_one = [place for place in places if any(_has(listed, up.as_posix()) for up in Path(place).parents)]
    return _within(listed, places) + inside_one


def _has(sorted_paths: list[str], path: str) -> bool:
    position = bisect_left(sorted_paths, path)
    return sorted_paths[position : position + 1] == [path]


def _overlaps(path: str, places: Iterable[str]) -> bool:
    """Whether it is at, below or on the way to one of these places."""
    return any(Path(path).is_relative_to(place) or Path(place).is_relative_to(path) for place in places)


def _within(sorted_paths: list[str], places: Iterable[str]) -> list[str]:
    """The paths at or below these places. An empty place is the top folder."""
    found: set[str] = set()
    for place in places:
        if not place:
            return list(sorted_paths)
        # NUL is the first character of all, and `0` the one after `/`.
        for low, high in ((place, f"{place}\0"), (f"{place}/", f"{place}0")):
            found.update(sorted_paths[bisect_left(sorted_paths, low) : bisect_left(sorted_paths, high)])
    return sorted(found)
