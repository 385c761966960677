"""A revision's files, wherever they are kept. Paths are relative to the repository, with `/`."""

import hashlib
import os
import shutil
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from pathlib import Path

from compat_harness.errors import SetupError
from compat_harness.system.decoding import decoded

# Digests and exports take files of any size, a piece at a time. Only `read` holds a whole file in memory.
MAX_READ_BYTES = 256 * 1024 * 1024
_PIECE_BYTES = 1024 * 1024
_NEVER_SOURCE = (".git", "__pycache__")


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

    def folder_links(self, *places: str) -> list[str]:
        """Links to folders, at or below these places. They are never followed, so `paths` lacks their files."""
        return []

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
        return sorted({path for path, is_link in self._entries(places) if not is_link})

    def folder_links(self, *places: str) -> list[str]:
        return sorted({path for path, is_link in self._entries(places) if is_link})

    def read(self, path: str) -> bytes | None:
        file = self._file(path)
        if file is None:
            return None
        check_readable(str(file), file.stat().st_size)
        return file.read_bytes()

    def size(self, path: str) -> int:
        file = self._file(path)
        return file.stat().st_size if file else 0

    def export(self, places: Iterable[str], destination: Path) -> None:
        for path in self.paths(*places):
            if file := self._file(path):
                (destination / path).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(file, destination / path)

    def _file_digest(self, path: str) -> bytes:
        file = self._file(path)
        return file_digest(file) if file else b""

    def _file(self, path: str) -> Path | None:
        inner = self.mount.inner(path)
        if inner is None or not (self.root / inner).is_file():
            return None
        return self.root / inner

    def _entries(self, places: Iterable[str]) -> Iterator[tuple[str, bool]]:
        """Each file and each link to a folder, with True for the links."""
        for start in self._starts(self.mount.inner_places(places)):
            for path, is_link in _walk(self.root, start):
                yield self.mount.outer(path), is_link

    def _starts(self, places: list[str]) -> list[str]:
        """Where to begin walking. A place that lies behind a link gives way to that link."""
        starts = []
        for place in places:
            links = [up for up in Path(place).parents[:-1] if (self.root / up).is_symlink()]
            starts.append(links[-1].as_posix() if links else place)
        return starts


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


def file_digest(file: Path, algorithm: str = "sha256") -> bytes:
    digest = hashlib.new(algorithm)
    with file.open("rb") as stream:
        while piece := stream.read(_PIECE_BYTES):
            digest.update(piece)
    return digest.digest()


def _walk(root: Path, start: str) -> Iterator[tuple[str, bool]]:
    top = root / start
    if top.is_file():
        yield start, False
        return
    if top != root and top.is_symlink():
        if top.is_dir():
            yield start, True
        return
    for folder, subfolders, names in os.walk(top):
        subfolders[:] = [name for name in subfolders if name not in _NEVER_SOURCE]
        here = Path(folder)
        prefix = "" if here == root else f"{here.relative_to(root).as_posix()}/"
        yield from ((prefix + name, True) for name in subfolders if (here / name).is_symlink())
        yield from ((prefix + name, False) for name in names if name not in _NEVER_SOURCE and (here / name).is_file())
