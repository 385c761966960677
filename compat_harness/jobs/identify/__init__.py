"""Says what a thing is, which trainers and packages fit it, and what to do next. Each kind has a module."""

from collections.abc import Callable
from pathlib import Path

from compat_harness.config.settings import Settings
from compat_harness.errors import SetupError, UsageError
from compat_harness.jobs.identify import config, demo, environment, log, model, package, player, project, results
from compat_harness.jobs.identify.identity import Identity
from compat_harness.projects import builds
from compat_harness.source.unity_project import UnityProject
from compat_harness.system import platforms
from compat_harness.system.progress import Progress
from compat_harness.system.text import listed

__all__ = ["Identity", "identify"]

_KINDS = "a Unity project, a package, a build, a model, a demo, a results folder, an environment, a config or a log"
# The first that recognises a path gets it. A player comes after these, since it may be any program.
_READERS: list[tuple[Callable[[Path], bool], Callable[[Path], Identity]]] = [
    (module.recognises, module.identify)
    for module in (project, package, model, demo, config, log, environment, results)
]


def identify(path: Path, settings: Settings, progress: Progress, *, launch: bool) -> Identity:
    path = _existing(path)
    try:
        return _identify(path, settings, progress, launch)
    except PermissionError as error:
        raise SetupError(f"Cannot read {error.filename}: {error.strerror}.") from error


def _identify(path: Path, settings: Settings, progress: Progress, launch: bool) -> Identity:
    for recognises, read in _READERS:
        if recognises(path):
            return read(path)
    data = builds.data_folder(path)
    if data or player.recognises(path):
        return player.identify(path, data, settings, progress, launch=launch)
    if log.is_text(path):
        return log.identify(path)
    if path.is_dir() and UnityProject.enclosing(path):
        return project.identify(path)
    # A repository often keeps its Unity project one folder down.
    inside = sorted(child.name for child in path.iterdir() if UnityProject.at(child)) if path.is_dir() else []
    if len(inside) == 1:
        return project.identify(path / inside[0])
    if inside:
        raise SetupError(f"{path} holds several Unity projects: {listed(inside)}.", fix="Name one of them.")
    raise SetupError(f"{path} is nothing that identify knows.", fix=f"Give {_KINDS}. Unpack an archive first.")


def _existing(path: Path) -> Path:
    """Like `mlagents-learn --env`, take a player's name without its extension too."""
    for candidate in (
        path,
        *(Path(f"{path}{system.player_suffix}") for system in (platforms.current(), *platforms.ALL)),
    ):
        if candidate.exists() or candidate.is_symlink():
            return candidate.absolute()
    raise UsageError(f"There is nothing at {path}.", fix=f"Give {_KINDS}.")
