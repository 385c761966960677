"""Which scenes of a project come first, and the agents in each. Every part of a command shares one reading of them."""

import unicodedata
from pathlib import Path

from compat_harness.errors import SetupError
from compat_harness.formats.scenes import SceneLoader, documents, reading
from compat_harness.formats.scenes.reading import Part
from compat_harness.projects.files import ProjectFiles
from compat_harness.source.trees import Tree

_BUILD_SETTINGS = "ProjectSettings/EditorBuildSettings.asset"


class SceneReader:
    def __init__(self, files: ProjectFiles, loader: SceneLoader, only: Path | None) -> None:
        self.loader = loader
        # The scenes in the build, and the rest. A scene that the user named stands alone.
        self.first, self.others = ([files.place_of(only)], []) if only else _in_the_build_and_others(files)
        self._parts: dict[str, list[Part]] = {}

    def parts(self, path: str) -> list[Part]:
        if path not in self._parts:
            self._parts[path] = reading.parts_of(self.loader, path)
        return self._parts[path]


def _in_the_build_and_others(files: ProjectFiles) -> tuple[list[str], list[str]]:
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
