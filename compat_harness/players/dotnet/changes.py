"""Tells which declarations the user has changed, and since when."""

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from compat_harness.packages.package import Package
from compat_harness.players.dotnet.roslyn import METHODS, Compilation, Declaration
from compat_harness.players.methods import ChangedMethod, Method
from compat_harness.source.git_trees import CommitTree, WorkingTree
from compat_harness.source.repository import Repository
from compat_harness.source.revisions import tagged_commit
from compat_harness.source.trees import Tree


class Changes:
    def __init__(self, package: Package, repository: Repository | None) -> None:
        self.baselines = list(_baselines(package, repository))
        self._source = cache(lambda baseline, path: _words(baseline.text(path) or ""))
        self._differing = cache(lambda path: _differing(self.baselines, package.tree, path))

    def since(self, declaration: Declaration) -> str | None:
        """The name of the nearest baseline that lacks it, if one does."""
        path = declaration.path
        lacking = (each for each in self._differing(path) if _words(declaration.text) not in self._source(each, path))
        return next((each.label for each in lacking), None)

    def methods_in(self, build: Path, report: Compilation) -> Iterator[Method]:
        """csharp/Compiler/Method.cs says what each field means."""
        stubbed = {stub.declaration for stub in report.stubs}
        for file in sorted(build.glob(f"*{METHODS}")):
            for found in json.loads(file.read_bytes()):
                declaration = Declaration(**found["declaration"])
                name, path, lines = declaration.name, declaration.path, f"{found['first_line']}-{found['last_line']}"
                since = self.since(declaration)
                change = ChangedMethod(name, path, lines, since, declaration in stubbed) if since else None
                yield Method(path, lines, tuple(found["marks"]), change)


def _baselines(package: Package, repository: Repository | None) -> Iterator[CommitTree]:
    """The revisions that the user may have started from, nearest first."""
    tree = package.tree
    if repository is None or tree is None or tree.commit is None:
        return
    if isinstance(tree, WorkingTree):
        yield repository.at(tree.commit, "HEAD")
    if release := tagged_commit(repository, package.release):
        yield repository.at(release, package.release.tag)
    elif parent := repository.resolve(f"{tree.commit}^"):
        yield repository.at(parent)


def _differing(baselines: list[CommitTree], tree: Tree | None, path: str) -> list[CommitTree]:
    content = tree.read(path) if tree and baselines else None
    return [each for each in baselines if content is None or not each.has_stored(path, content)]


def _words(source: str) -> str:
    return " ".join(source.split())
