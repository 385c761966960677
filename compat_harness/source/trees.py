"""A revision's files, wherever they are kept. Paths are relative to the repository, with `/`."""

import hashlib
import shutil
from abc import ABC, abstractmethod
from collections.abc import Iterable
from pathlib import Path


class Tree(ABC):
    label: str
    commit: str | None = None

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

    def text(self, path: str) -> str | None:
        content = self.read(path)
        return None if content is None else content.decode("utf-8-sig", "replace").replace("\r\n", "\n")

    def digest(self, *places: str) -> str:
        """Changes whenever a file at or below these places does."""
        digest = hashlib.sha256()
        for path in self.paths(*places):
            digest.update(ascii(path).encode() + hashlib.sha256(self.read(path) or b"").digest())
        return digest.hexdigest()


class FolderTree(Tree):
    """A plain folder that is laid out like the repository."""

    def __init__(self, root: Path, label: str) -> None:
        self.root = root
        self.label = label

    def paths(self, *places: str) -> list[str]:
        return self._files_below(places)

    def read(self, path: str) -> bytes | None:
        file = self.root / path
        return file.read_bytes() if file.is_file() else None

    def export(self, places: Iterable[str], destination: Path) -> None:
        for path in self.paths(*places):
            (destination / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(self.root / path, destination / path)

    def _files_below(self, places: Iterable[str]) -> list[str]:
        found = set()
        for place in places:
            start = self.root / place
            if start.is_file():
                found.add(place)
                continue
            below = (file.relative_to(self.root) for file in start.rglob("*") if file.is_file())
            found |= {file.as_posix() for file in below if not {".git", "__pycache__"} & set(file.parts)}
        return sorted(found)
