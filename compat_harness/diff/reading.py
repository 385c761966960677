"""Reads each file once, and tells a file that is absent from one that cannot be read."""

import ast
import warnings
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from compat_harness.errors import SetupError
from compat_harness.releases.catalog import PackageRelease
from compat_harness.source import places
from compat_harness.source.trees import FolderTree, Tree


class Unreadable(SetupError):
    """Its message is a sentence that says why."""


class PublishedTree(FolderTree):
    """A release's Python distributions. They hold no C#, for which the catalogue's row stands in."""

    def __init__(self, root: Path, label: str, package: PackageRelease) -> None:
        super().__init__(root, label)
        self.package = package


class StrictTree(Tree):
    """Raises for a file that is listed but lost, as in a partial clone, so that it never looks removed."""

    def __init__(self, tree: Tree) -> None:
        self.source = tree
        self.label = tree.label
        self.commit = tree.commit
        self._listings: dict[tuple[str, ...], list[str]] = {}
        self._contents: dict[str, bytes | None] = {}

    def paths(self, *places: str) -> list[str]:
        if places not in self._listings:
            self._listings[places] = self.source.paths(*places)
        return self._listings[places]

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

    def require(self, *roots: str) -> None:
        """Raises unless one of these folders has files."""
        if self.paths(*roots):
            return
        if isinstance(self.source, PublishedTree) and roots == places.CSHARP_ROOTS:
            raise Unreadable("The Python distributions hold no C#; run this in a checkout.")
        folders = (up.as_posix() for root in roots for up in (Path(root), *Path(root).parents[:-1]))
        submodule = next(filter(self.source.is_submodule, folders), None)
        raise Unreadable(f"{submodule} is a submodule." if submodule else f"There is nothing in {roots[0]}.")

    def python_files(self, *roots: str) -> list[str]:
        return [path for path in self.paths(*roots) if path.endswith(".py") and "/tests/" not in path]

    def code(self, path: str) -> str:
        return self.text(path) or ""

    def same(self, other: "StrictTree", path: str) -> bool:
        """False also where either file is lost, so that whoever goes on to read it finds that out."""
        try:
            return self.read(path) == other.read(path)
        except Unreadable:
            return False

    def syntax(self, path: str) -> ast.Module:
        """Shared between callers, who must not alter it."""
        try:
            return _parsed(self.code(path))
        except (SyntaxError, ValueError, RecursionError) as error:
            raise Unreadable(f"{path} is not valid Python: {error}.") from error


@lru_cache(maxsize=256)
def _parsed(source: str) -> ast.Module:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Old sources have escapes that today's Python complains about.
        return ast.parse(source)


def classes_in(node: ast.Module | ast.ClassDef) -> Iterator[ast.ClassDef]:
    for statement in node.body:
        if isinstance(statement, ast.ClassDef):
            yield statement
            yield from classes_in(statement)


def strings_in(node: ast.AST) -> list[str]:
    return [n.value for n in ast.walk(node) if isinstance(n, ast.Constant) and isinstance(n.value, str)]


def file_name(path: str) -> str:
    return path.rpartition("/")[2]
