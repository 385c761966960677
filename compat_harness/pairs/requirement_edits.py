"""Finds the revision before a trainer's own bounds on a dependency were edited."""

import re

from compat_harness.compatibility.names import TrainerName
from compat_harness.declarations.trainer import TrainerDeclarations
from compat_harness.source import places
from compat_harness.source.repository import Repository
from compat_harness.source.revisions import find_commit

_MOST_COMMITS = 50
_INSTALL_FILES = ("setup.py", "setup.cfg", "pyproject.toml")


def before_the_edit(repository: Repository, name: TrainerName, requirement: str) -> str | None:
    """The newest earlier commit with other bounds on `requirement`.

    Only edits since the trainer's version last changed count, since earlier bounds have been released.
    """
    tree = repository.working_tree if name.ref is None else repository.at(find_commit(repository, name.ref))
    if tree.commit is None:
        return None
    now = TrainerDeclarations(tree)
    if _bounds(TrainerDeclarations(repository.at(tree.commit)), requirement) != _bounds(now, requirement):
        return tree.commit
    paths = [f"{folder}/{file}" for folder in places.PYTHON_FOLDERS for file in _INSTALL_FILES]
    for commit, parent in repository.changes_to(paths, tree.commit, _MOST_COMMITS):
        if TrainerDeclarations(repository.at(commit)).version.value != now.version.value:
            return None
        if _bounds(TrainerDeclarations(repository.at(parent)), requirement) != _bounds(now, requirement):
            return parent
    return None


def _bounds(declared: TrainerDeclarations, requirement: str) -> list[str]:
    named = re.compile(rf"(?<![\w-]){re.escape(requirement)}(?![\w-])", re.I)
    lines = (line for folder in places.PYTHON_FOLDERS for line in declared.install_inputs(folder))
    return sorted(line for line in lines if named.search(line))
