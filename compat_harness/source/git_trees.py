"""The trees in a git repository: its commits, and the user's working copy."""

import hashlib
import tempfile
from bisect import bisect_left
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from compat_harness.source.trees import FolderTree, Tree, check_readable

if TYPE_CHECKING:
    from compat_harness.source.repository import Repository


class CommitTree(Tree):
    """A commit, read straight from git objects."""

    commit: str

    def __init__(self, repository: "Repository", commit: str, label: str) -> None:
        self.repository = repository
        self.commit = commit
        self.label = label

    @cached_property
    def _entries(self) -> dict[str, tuple[str, str]]:
        """Each path's kind and object id."""
        entries = {}
        listing = self.repository.git("ls-tree", "-r", "-z", "--full-tree", self.commit)
        for entry in filter(None, listing.split("\0")):
            details, path = entry.split("\t", 1)
            _mode, kind, object_id = details.split()
            entries[self.repository.mount.outer(path)] = (kind, object_id)
        return entries

    @cached_property
    def _files(self) -> list[str]:
        return sorted(path for path, (kind, _) in self._entries.items() if kind == "blob")

    def paths(self, *places: str) -> list[str]:
        return _within(self._files, places)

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
        return self._entries.get(path, ("", ""))[0] == "commit"

    def digest(self, *places: str) -> str:
        files = [(path, self._entries[path]) for path in self.paths(*places)]
        return hashlib.sha256(ascii(files).encode()).hexdigest()

    def export(self, places: Iterable[str], destination: Path) -> None:
        # `git archive` would drop files that are marked export-ignore.
        destination.mkdir(parents=True, exist_ok=True)
        for place in places:
            if not self.paths(place):
                continue
            with tempfile.TemporaryDirectory() as scratch:
                index = Path(scratch, "index")
                folder = f"{self.commit}:{self.repository.mount.inner(place)}"
                self.repository.git("read-tree", f"--prefix={place}/", folder, index=index)
                attributes = destination / ".gitattributes"
                attributes.write_bytes(self.read(".gitattributes") or b"")
                self.repository.git(f"--work-tree={destination}", "checkout-index", "-a", "-f", index=index)

    def _blob_id(self, path: str) -> str | None:
        kind, object_id = self._entries.get(path, ("", ""))
        return object_id if kind == "blob" else None


class WorkingTree(FolderTree):
    """The user's files as they are now: tracked or untracked, but not ignored."""

    def __init__(self, repository: "Repository") -> None:
        super().__init__(repository.root, "local")
        self.mount = repository.mount
        self.repository = repository
        self.commit = repository.resolve("HEAD")

    @cached_property
    def _listed(self) -> list[str]:
        listing = self.repository.git("ls-files", "-z", "--cached", "--others", "--exclude-standard")
        # An untracked repository inside this one is listed with a slash at its end.
        return sorted(path.rstrip("/") for path in listing.split("\0") if path)

    def is_submodule(self, path: str) -> bool:
        inner = self.mount.inner(path)
        if not inner or not self._is_listed(inner):
            return False
        folder = self.root / inner
        return folder.is_dir() and not folder.is_symlink() and not self.paths(path)

    def _starts(self, places: list[str]) -> list[str]:
        # git lists a submodule or a link as one entry, and a place may lie inside it.
        inside_one = [place for place in places if any(self._is_listed(up.as_posix()) for up in Path(place).parents)]
        return _within(self._listed, places) + super()._starts(inside_one)

    def _is_listed(self, path: str) -> bool:
        position = bisect_left(self._listed, path)
        return self._listed[position : position + 1] == [path]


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
