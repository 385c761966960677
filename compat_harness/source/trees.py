"""A revision's files, wherever they are kept. Paths are relative to the repository, with `/`.

Links are followed, as Unity and Python follow them: a file behind a link has the path that leads through the link.
"""

import errno
import hashlib
import os
import shutil
import stat
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from pathlib import Path

from compat_harness.errors import SetupError
from compat_harness.system.decoding import decoded

# Digests and exports take files of any size, a piece at a time. Only `read` holds a whole file in memory.
MAX_READ_BYTES = 256 * 1024 * 1024
_PIECE_BYTES = 1024 * 1024
_NEVER_SOURCE = (".git", "__pycache__")

CANNOT_BE_READ = "cannot be read"
LEADS_BACK = "is a link to a folder that holds it"


class Tree(ABC):
    label: str
    commit: str | None = None
    # What a result must say about where these files came from.
    notes: tuple[str, ...] = ()

    @abstractmethod
    def paths(self, *places: str) -> list[str]:
        """Every file at or below these files and folders, sorted."""

    @abstractmethod
    def read(self, path: str) -> bytes | None:
        """A file's content, or None when it is absent or cannot be read."""

    @abstractmethod
    def export(self, places: Iterable[str], destination: Path) -> None:
        """Write these folders below `destination`."""

    def is_submodule(self, path: str) -> bool:
        """Whether this folder is a submodule whose files are out of reach."""
        return False

    def unread(self, *places: str) -> dict[str, str]:
        """The files, folders and links at, below or on the way to these places whose content is out of reach.

        Each has its cause, which completes a sentence that starts with the path.
        """
        return {}

    def require_read(self, *places: str) -> None:
        """Raises if something at these places is out of reach, unless it is hidden."""
        for path, cause in self.unread(*places).items():
            if not is_hidden(path):
                raise SetupError(
                    f"In {self.label}, {path} {cause}.",
                    fix="Make it readable or remove it. A link that leaves the repository works only in `local`.",
                )

    def size(self, path: str) -> int:
        return len(self.read(path) or b"")

    def text(self, path: str) -> str | None:
        content = self.read(path)
        return None if content is None else decoded(content)

    def digest(self, *places: str) -> str:
        """Changes whenever a file at or below these places does."""
        digest = hashlib.sha256()
        for path in self.paths(*places):
            digest.update(ascii(path).encode() + self._file_digest(path))
        for path in self.unread(*places):
            digest.update(ascii(path).encode())
        return digest.hexdigest()

    def _file_digest(self, path: str) -> bytes:
        return hashlib.sha256(self.read(path) or b"").digest()


class FolderTree(Tree):
    """A plain folder that is laid out like the repository or, with `mount`, that is one folder of it."""

    def __init__(self, root: Path, label: str, mount: str = "") -> None:
        self.root = root
        self.label = label
        self.mount = Mount(mount)

    def paths(self, *places: str) -> list[str]:
        return sorted({path for path, cause in self._entries(places) if cause is None})

    def unread(self, *places: str) -> dict[str, str]:
        """A file that may not be opened is in `paths` too, so that whoever reads it gets an error."""
        found = {}
        for path, cause in self._entries(places):
            if cause:
                found[path] = cause
            elif not os.access(os.path.join(self.root, self.mount.inner(path) or ""), os.R_OK):
                found[path] = _refused(os.strerror(errno.EACCES))
        return dict(sorted(found.items()))

    def read(self, path: str) -> bytes | None:
        file = self._file(path)
        if file is None:
            return None
        with open(file, "rb", buffering=0) as stream:
            check_readable(os.path.normpath(file), os.fstat(stream.fileno()).st_size)
            return stream.read()

    def size(self, path: str) -> int:
        file = self._file(path)
        return os.path.getsize(file) if file else 0

    def export(self, places: Iterable[str], destination: Path) -> None:
        for path in self.paths(*places):
            if file := self._file(path):
                (destination / path).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(file, destination / path)

    def _file_digest(self, path: str) -> bytes:
        file = self._file(path)
        return file_digest(file) if file else b""

    def _file(self, path: str) -> str | None:
        inner = self.mount.inner(path)
        file = None if inner is None else os.path.join(self.root, inner)
        return file if file and os.path.isfile(file) else None

    def _entries(self, places: Iterable[str]) -> Iterator[tuple[str, str | None]]:
        for start in self._starts(self.mount.inner_places(places)):
            for path, cause in walk(self.root, start):
                yield self.mount.outer(path).rstrip("/"), cause

    def _starts(self, places: list[str]) -> list[str]:
        return places


class Mount:
    """Translates between a tree's paths and those of a folder or repository that holds only a part of it."""

    def __init__(self, place: str) -> None:
        self._prefix = f"{place}/" if place else ""

    def outer(self, path: str) -> str:
        return self._prefix + path

    def inner(self, path: str) -> str | None:
        """Empty for the mounted folder itself, and None for a path outside it."""
        if not f"{path}/".startswith(self._prefix):
            return None
        return path[len(self._prefix) :]

    def inner_places(self, places: Iterable[str]) -> list[str]:
        """A place that encloses the mounted folder means all of it."""
        found = ("" if not place or self._prefix.startswith(f"{place}/") else self.inner(place) for place in places)
        return [place for place in found if place is not None]


def check_readable(name: str, size: int) -> None:
    if size > MAX_READ_BYTES:
        raise SetupError(
            f"{name} is larger than the limit for a source file, {MAX_READ_BYTES >> 20} MiB.",
            fix="Move it elsewhere, or have git ignore it.",
        )


def file_digest(file: Path | str) -> bytes:
    digest = hashlib.sha256()
    with open(file, "rb", buffering=0) as stream:
        while piece := stream.read(_PIECE_BYTES):
            digest.update(piece)
    return digest.digest()


def is_hidden(path: str) -> bool:
    """Whether Unity ignores it. Editors' lock files and backups have such names too."""
    parts = path.lower().split("/")
    return path.endswith(".tmp") or any(part.startswith(".") or part.endswith("~") or part == "cvs" for part in parts)


def dangling(target: str) -> str:
    return f"is a link to {target}, which leads to nothing"


def walk(root: Path, start: str) -> Iterator[tuple[str, str | None]]:
    """Each file at or below `start`, with None, and each thing that cannot be opened, with the reason."""
    path = "/".join(Path(start).parts)
    return iter([(path, None)]) if os.path.isfile(os.path.join(root, path)) else _walk(root / path, path, ())


def _walk(place: Path, path: str, links_passed: tuple[Path, ...]) -> Iterator[tuple[str, str | None]]:
    try:
        mode = place.stat().st_mode
        if stat.S_ISREG(mode):
            yield path, None
        if not stat.S_ISDIR(mode):
            return
        if path and place.is_symlink():
            links_passed = (*links_passed, place.parent.resolve())
            if any(folder.is_relative_to(place.resolve()) for folder in links_passed):
                yield path, LEADS_BACK
                return
        with os.scandir(place) as listing:
            entries = [entry for entry in listing if entry.name not in _NEVER_SOURCE]
    except OSError as error:
        if error.errno in (errno.ENOENT, errno.ENOTDIR, errno.ELOOP):
            yield from _dangling_link(place, path)
        else:
            yield path, _refused(error.strerror)
        return
    for entry in entries:
        below = f"{path}/{entry.name}" if path else entry.name
        if entry.is_file(follow_symlinks=False):
            yield below, None
        else:
            yield from _walk(Path(entry), below, links_passed)


def _dangling_link(place: Path, path: str) -> Iterator[tuple[str, str]]:
    """The broken link that makes this place absent, if there is one."""
    while path and not os.path.lexists(place):
        place, path = place.parent, path.rpartition("/")[0]
    if path and place.is_symlink() and not place.exists():
        yield path, dangling(str(place.readlink()))


def _refused(why: str | None) -> str:
    return f"{CANNOT_BE_READ}: {why}"
