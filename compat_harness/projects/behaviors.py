"""The behaviours of a Unity project, from as many of its scenes as can be read in a few seconds."""

from dataclasses import dataclass, field

from compat_harness.behaviors import Behavior
from compat_harness.errors import SetupError
from compat_harness.formats.scenes import reading
from compat_harness.projects.files import ProjectFiles, is_imported
from compat_harness.projects.scene_reader import SceneReader
from compat_harness.system.text import counted

# The limit for scenes that are not in the build. Each mebibyte takes about half a second.
MAX_OTHER_BYTES = 4 * 1024 * 1024
_FEW_BYTES = 1024 * 1024
_MOST_NOTES = 5


@dataclass
class ProjectBehaviors:
    # Each with the scenes that it trains in.
    behaviors: dict[Behavior, list[str]] = field(default_factory=dict)
    # Names that are given a model, and train in no scene that was read.
    only_playing: list[str] = field(default_factory=list)
    is_complete: bool = True
    notes: list[str] = field(default_factory=list)


def read(files: ProjectFiles, reader: SceneReader) -> ProjectBehaviors:
    """Reads the scenes in the build first. The others are read if they are small, or no agent was found yet."""
    lost = [f"{path} was not read. {error.message}" for path, error in files.unread_places.items() if is_imported(path)]
    found = ProjectBehaviors(is_complete=not lost, notes=lost[:_MOST_NOTES])
    if more := lost[_MOST_NOTES:]:
        found.notes.append(f"Not read: {counted(len(more), 'more place')} in the project.")
    for path in reader.first:
        _add(found, reader, path)
    others = sorted(reader.others, key=files.size)
    room = 0 if found.behaviors and sum(map(files.size, others)) > _FEW_BYTES else MAX_OTHER_BYTES
    while others and (room := room - files.size(others[0])) >= 0:
        _add(found, reader, others.pop(0))
    if others:
        found.is_complete = False
        found.notes.append(
            f"Not read: {counted(len(others), 'scene')} outside the build. Give identify a .unity file to read it."
        )
    trained = {behavior.name for behavior in found.behaviors}
    found.only_playing = [name for name in dict.fromkeys(found.only_playing) if name not in trained]
    found.notes = list(dict.fromkeys(found.notes))
    return found


def _add(found: ProjectBehaviors, reader: SceneReader, path: str) -> None:
    try:
        scene = reading.summary(reader.parts(path), reader.loader, with_spawned=True)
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
