"""Finds a repository of ML-Agents, or of its package alone. It is recognised by its content and not by its name."""

import re
from pathlib import Path

from compat_harness.errors import UsageError
from compat_harness.source import places
from compat_harness.source.git_folder import GitError
from compat_harness.source.remote import RemoteRepository
from compat_harness.source.repository import Repository
from compat_harness.system.progress import Progress

_LANDMARKS = ("ml-agents-envs", "com.unity.ml-agents", "UnitySDK")
# With a scheme, or in scp's form, as in git@host:team/ml-agents.git.
_URL = re.compile(r"(https?|git|ssh|file)://|\w[\w.-]*@\w[\w.-]*:", re.I)
_FIX = "Give --repo the folder or URL of a clone of ML-Agents, or of its package alone."


def open_repository(named: str | Path | None, progress: Progress | None = None) -> Repository | None:
    """The repository that the user named by folder or URL, or else the one that holds the current folder."""
    if named is None:
        root = _enclosing_checkout(Path.cwd())
        return Repository(root) if root else None
    if Path(named).is_dir():
        try:
            repository = Repository(Path(named).resolve())
        except GitError as error:
            raise UsageError(f"--repo: {error.message}", fix=_FIX) from error
    elif _URL.match(str(named)):
        repository = RemoteRepository(str(named), progress or Progress())
    else:
        raise UsageError(f"--repo: {named} is not a folder or a URL.", fix=_FIX)
    is_known = repository.package_only or any(repository.object_id("HEAD", mark) for mark in _LANDMARKS)
    if not is_known and not _looks_right(repository.root):
        raise UsageError(
            f"--repo: {named} holds none of {', '.join(_LANDMARKS)}, and is not the package itself.", fix=_FIX
        )
    return repository


def _enclosing_checkout(start: Path) -> Path | None:
    return next((up for up in (start, *start.parents) if (up / ".git").exists() and _looks_right(up)), None)


def _looks_right(folder: Path) -> bool:
    return places.is_package_folder(folder) or any((folder / landmark).is_dir() for landmark in _LANDMARKS)
