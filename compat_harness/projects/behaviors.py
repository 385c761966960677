"""The behaviours of a Unity project, from as many of its scenes as can be read in a few seconds."""

import unicodedata
from dataclasses import dataclass, field
from pathlib import Path

from compat_harness.behaviors import Behavior
from compat_harness.errors import SetupError
from compat_harness.formats import scenes
from compat_harness.formats.scenes import documents
from compat_harness.projects.files import ProjectFiles, is_imported
from compat_harness.source.trees import Tree
from compat_harness.system.text import counted

# The limit for scenes that are not in the build. Each mebibyte takes about half a second.
MAX_OTHER_BYTES = 4 * 1024 * 1024
_FEW_BYTES = 1024 * 1024
_MOST_NOTES = 5

_BUILD_SETTINGS = "ProjectSettings/EditorBuildSettings.asset"


@dataclass
class ProjectBehaviors:
    # Each with the scenes that it trains in.
    behaviors: dict[Behavior, list[str]] = field(default_factory=dict)
    # Names that are given a model, and train in no scene that was read.
    only_playing: list[str] = field(default_factory=list)
    is_complete: bool = True
    notes: list[str] = field(default_factory=list)


def read(files: ProjectFiles, loader: scenes.SceneLoader, only: Path | None) -> ProjectBehaviors:
    """Reads the scenes in the build first. The others are read if they are small, or no agent was found yet."""
    first, others = first_and_others(files, only)
    lost = [f"{path} was not read. {error.message}" for path, error in files.unread_places.items() if is_imported(path)]
    found = ProjectBehaviors(is_complete=not lost, notes=lost[:_MOST_NOTES])
    if more := lost[_MOST_NOTES:]:
        found.notes.append(f"Not read: {counted(len(more), 'more place')} in the project.")
    for path in first:
        _add(found, loader, path)
    others.sort(key=files.size)
    room = 0 if found.behaviors and sum(map(files.size, others)) > _FEW_BYTES else MAX_OTHER_BYTES
    while others and (room := room - files.size(others[0])) >= 0:
        _add(found, loader, others.pop(0))
    if others:
        found.is_complete = False
        found.notes.append(
            f"Not read: {counted(len(others), 'scene')} outside the build. Give identify a .unity file to read it."
        )
    trained = {behavior.name for behavior in found.behaviors}
    found.only_playing = [name for name in dict.fromkeys(found.only_playing) if name not in trained]
    found.notes = list(dict.fromkeys(found.notes))
    return found


def first_and_others(files: ProjectFiles, only: Path | None) -> tuple[list[str], list[str]]:
    """The scenes in the build, and the rest. A scene that the user named stands alone."""
    if only:
        return [files.place_of(only)], []
    every, in_build = [files.place_of(file) for file in files.imported(".unity")], _in_the_build(files)
    first = [path for path in every if _composed(path) in in_build]
    return first, [path for path in every if path not in first]


def _in_the_build(tree: Tree) -> set[str]:
    """Empty if the settings cannot be read. Every scene then counts as outside the build, and is read or noted."""
    try:
        settings = documents.parse(tree.text(_BUILD_SETTINGS), _BUILD_SETTINGS)
    except SetupError:
        return set()
    listed = [scene for each in settings for scene in each.fields.get("m_Scenes", []) if isinstance(scene, dict)]
    return {_composed(str(scene.get("path"))) for scene in listed if scene.get("enabled") == "1"}


def _composed(path: str) -> str:
    """macOS may store `ñ` as a letter and an accent, where other systems store one character."""
    return unicodedata.normalize("NFC", path)


def _add(found: ProjectBehaviors, loader: scenes.SceneLoader, path: str) -> None:
    try:
        scene = scenes.read(loader, path, with_spawned=True)
    except SetupError as error:
        found.is_complete = False
        found.notes.append(f"A scene was not read: {error.message}")
        return
    for behavior in scene.behaviors:
        same = (known for known in found.behaviors if _apart_from_count(known) == _apart_from_count(behavior))
        found.behaviors.setdefault(next(same, behavior), []).append(path)
    found.only_playing += scene.models
    if scene.unread or scene.left_out:
        found.is_complete = False
    # With no agent found, what was left unread may be where the agents are.
    if scene.behaviors or not found.behaviors:
        found.notes += scene.unread[:_MOST_NOTES]
        if more := scene.unread[_MOST_NOTES:]:
            found.notes.append(f"Not read: {counted(len(more), 'more part')} of {path}.")


def _apart_from_count(behavior: Behavior) -> tuple[str, int, str]:
    return behavior.name, behavior.team, behavior.describe()
