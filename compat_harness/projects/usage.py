"""Which features the agents of a Unity project use."""

import re

from compat_harness.compatibility.features import UNKNOWN_SENSORS, WITH_MEMORY, Feature, Usage
from compat_harness.errors import SetupError
from compat_harness.formats import whole_files
from compat_harness.formats.models import Model
from compat_harness.projects import project_scenes
from compat_harness.projects.project_files import is_imported
from compat_harness.projects.project_scenes import ProjectScenes
from compat_harness.projects.projects import Contents
from compat_harness.trainers import configs as trainer_config

# A project uses a feature only if some script, scene or prefab has one of its signs.
_SIGNS = {
    Feature.IMAGES: r"\bISensor\b|(Camera|RenderTexture|Grid|Match3)Sensor|m_Grayscale:|m_GridSize:",
    Feature.RAW_IMAGES: r"\bISensor\b|Match3Sensor|SensorCompressionType\.None|m_Compression(Type)?(: 0|\s+value: 0)",
}


def of(contents: Contents, scenes: ProjectScenes | None = None) -> Usage:
    """`scenes` spares a second reading of them."""
    return _of_sensors(contents, scenes) | _of_memory(contents)


def _of_sensors(contents: Contents, scenes: ProjectScenes | None) -> Usage:
    signed = _with_a_sign(contents)
    if signed is not None and Feature.IMAGES not in signed:
        return Usage()
    scenes = scenes or project_scenes.read(contents)
    if signed is None:
        return Usage.of(scenes.behaviors) | UNKNOWN_SENSORS
    is_settled = scenes.is_complete and scenes.behaviors
    return Usage.of(scenes.behaviors) | Usage(unread=frozenset() if is_settled else signed)


def _with_a_sign(contents: Contents) -> frozenset[Feature] | None:
    """None if some part that could have one was not read."""
    if any(map(is_imported, contents.unread)):
        return None
    found: set[Feature] = set()
    for file in contents.imported(".cs", ".unity", ".prefab"):
        try:
            text = contents.tree.text(contents.place_of(file)) or ""
        except SetupError:
            return None
        # A scene may be saved as binary.
        if text.startswith(whole_files.LFS_POINTER) or (file.suffix.lower() != ".cs" and not text.startswith("%YAML")):
            return None
        found.update(feature for feature, sign in _SIGNS.items() if feature not in found and re.search(sign, text))
    return frozenset(found)


def _of_memory(contents: Contents) -> Usage:
    """Its configs say what it will train. Without one, its models show what it has trained."""
    evidence: list[object] = [*contents.unread.values(), *contents.configs.values()]
    if contents.trainer_configs:
        has_memory = any(trainer_config.read(path).has_memory for path in contents.trainer_configs)
    else:
        evidence += contents.models.values()
        has_memory = any(isinstance(model, Model) and model.traits.has_memory for model in contents.models.values())
    if has_memory:
        return WITH_MEMORY
    return Usage(unread=WITH_MEMORY.used) if any(isinstance(each, SetupError) for each in evidence) else Usage()
