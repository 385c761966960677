"""Reads each file of a revision once, and tells a file that is absent from one that cannot be read."""

from collections.abc import Iterable
from pathlib import Path

from compat_harness.errors import Unreadable
from compat_harness.source.trees import Tree, is_hidden


class SourceFiles(Tree):
    """Raises for a file that is listed but missing, as in a partial clone, so that it never looks removed."""

    def __init__(self, tree: Tree) -> None:
        self.source = tree
        self.label = tree.label
        self.commit = tree.commit
        self._listings: dict[tuple[str, ...], list[str]] = {}
        self._unread: dict[tuple[str, ...], dict[str, str]] = {}
        self._contents: dict[str, bytes | None] = {}
        self._texts: dict[str, str] = {}

    @classmethod
    def of(cls, tree: Tree) -> "SourceFiles":
        return tree if isinstance(tree, SourceFiles) else cls(tree)

    def paths(self, *places: str) -> list[str]:
        if places not in self._listings:
            self._listings[places] = self.source.paths(*places)
        return self._listings[places]

    def unread(self, *places: str) -> dict[str, str]:
        if places not in self._unread:
            self._unread[places] = self.source.unread(*places)
        return self._unread[places]

    def read(self, path: str) -> bytes | None:
        if path not in self._contents:
            content = self.source.read(path)
            if content is None and path in self.paths(path):
                raise Unreadable(f"{path} is missing from this copy of the history.")
            self._contents[path] = content
        return self._contents[path]

    def digest(self, *places: str) -> str:
        return self.source.digest(*places)

    def export(self, places: Iterable[str], destination: Path) -> None:
        self.source.export(places, destination)

    def is_submodule(self, path: str) -> bool:
        return self.source.is_submodule(path)

    def require(self, *roots: str) -> None:
        """Raises unless one of these folders has files."""
        if self.paths(*roots):
            return
        for path, cause in self.unread(*roots).items():
            raise Unreadable(f"{path} is a submodule." if self.is_submodule(path) else f"{path} {cause}.")
        raise Unreadable(f"There is nothing in {roots[0]}.")

    def code(self, path: str) -> str:
        """A file's text, which is empty if there is no such file."""
        if path not in self._texts:
            self._texts[path] = self.text(path) or ""
        return self._texts[path]

    def python_files(self, *roots: str) -> list[str]:
        return [path for path in self._every(".py", roots) if "/tests/" not in path]

    def csharp_files(self, *roots: str) -> list[str]:
        return self._every(".cs", roots)

    def _every(self, suffix: str, roots: tuple[str, ...]) -> list[str]:
        """Raises if some file of this kind may be unreadable. `require` reports a folder with no files at all."""
        present = tuple(f"{root}/" for root in roots if self.paths(root))
        for path, cause in self.unread(*roots).items():
            if path.startswith(present) and Path(path).suffix in (suffix, "") and not is_hidden(path):
                raise Unreadable(f"{path} {cause}.")
        return [path for path in self.paths(*roots) if path.endswith(suffix)]

    def named(self, roots: tuple[str, ...], *names: str) -> str:
        """The path of the first file with one of these names. Upstream moves files between folders."""
        self.require(*roots)
        for name in names:
            for path in self.paths(*roots):
                if file_name(path) == name:
                    return path
        raise Unreadable(f"There is no {names[0]}.")

    def same(self, other: "SourceFiles", path: str) -> bool:
        """Also False if either file is missing from the clone, so that the caller reads it and gets the error."""
        try:
            return self.read(path) == other.read(path)
        except Unreadable:
            return False


def file_name(path: str) -> str:
    return path.rpartition("/")[2]
