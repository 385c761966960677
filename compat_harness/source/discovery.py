"""Finds a repository of ML-Agents, or of its package alone. It is recognised by its content and not by its name."""

from pathlib import Path

from compat_harness.errors import UsageError
from compat_harness.source import places
from compat_harness.source.repository import GitError, Repository

_LANDMARKS = ("ml-agents-envs", "com.unity.ml-agents", "UnitySDK")


def open_repository(named: Path | None) -> Repository | None:
    """The repository that the user named, else the one round the current folder, if any."""
    if named is None:
        root = _enclosing_checkout(Path.cwd())
        return Repository(root) if root else None
    fix = "Give --repo the folder of a clone of ML-Agents, or of its package alone."
    if not named.is_dir():
        raise UsageError(f"--repo: {named} is not a folder.", fix=fix)
    try:
        repository = Repository(named.resolve())
    except GitError as error:
        raise UsageError(f"--repo: {error.message}", fix=fix) from error
    if not _looks_right(repository.root) and not any(repository.object_id("HEAD", m) for m in _LANDMARKS):
        raise UsageError(
            f"--repo: {named} holds none of {', '.join(_LANDMARKS)}, and is not the package itself.", fix=fix
        )
    return repository


def _enclosing_checkout(start: Path) -> Path | None:
    return next((up for up in (start, *start.parents) if (up / ".git").exists() and _looks_right(up)), None)


def _looks_right(folder: Path) -> bool:
    return places.is_package_folder(folder) or any((folder / landmark).is_dir() for landmark in _LANDMARKS)
