"""The `identify` command: what a file or folder is, and which releases fit it. Each kind has a module."""

import os
from pathlib import Path

from compat_harness.errors import SetupError, UsageError
from compat_harness.formats.builds import layout
from compat_harness.jobs.identify import config, demo, environment, log, model, package, player, project, results
from compat_harness.jobs.identify.identity import Identity
from compat_harness.packages.unity_project import ProjectFolder
from compat_harness.settings import Settings
from compat_harness.system import platforms
from compat_harness.system.progress import Progress

__all__ = ["Identity", "identify"]

_KINDS = "a Unity project, a package, a build, a model, a demo, a results folder, an environment, a config or a log"


def identify(path: Path, settings: Settings, progress: Progress, *, launch: bool) -> Identity:
    path = _existing(path)
    try:
        return _identify(path, settings, progress, launch)
    except PermissionError as error:
        raise SetupError(f"Cannot read {error.filename}: {error.strerror}.") from error


def _identify(path: Path, settings: Settings, progress: Progress, launch: bool) -> Identity:
    for kind in (project, package, model, demo, config, log):
        if kind.recognises(path):
            identity: Identity = kind.identify(path)
            return identity
    # A repository often keeps its Unity project further down, beside an environment, results or a build.
    found = ProjectFolder.find(path) if path.is_dir() else None
    if found and found.root.is_relative_to(path):
        return project.identify(path)
    if environment.recognises(path):
        return environment.identify(path) if launch else environment.from_files(path)
    if results.recognises(path):
        return results.identify(path)
    data = layout.data_folder(path)
    if data or player.recognises(path):
        return player.identify(path, data, settings, progress, launch=launch)
    if log.is_text(path):
        return log.identify(path)
    if found:
        return project.identify(path)
    raise SetupError(
        f"{path} is not of a kind that identify reads.",
        fix=f"Give {_KINDS}. Unpack an archive first. To run a program that is no Unity build, name its file.",
    )


def _existing(path: Path) -> Path:
    if os.path.lexists(path):
        return path.absolute()
    for system in (platforms.current(), *platforms.ALL):
        if build := layout.completed(path, system.player_suffix):
            return build.absolute()
    raise UsageError(f"There is nothing at {path}.", fix=f"Give {_KINDS}.")
