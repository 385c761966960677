"""Which features the agents of a Unity project use."""

import re

from compat_harness.checks.models import Model
from compat_harness.compatibility.features import UNKNOWN_SENSORS, WITH_MEMORY, Feature, Usage
from compat_harness.errors import SetupError
from compat_harness.projects import project_scenes
from compat_harness.projects.project_scenes import ProjectScenes
from compat_harness.projects.projects import Contents
from compat_harness.trainers import config as trainer_config

# A project uses a feature only if some script, scene or prefab has one of its signs.
_SIGNS = {
    Feature.IMAGES: r"\bISensor\b|(Camera|RenderTexture|Grid|Match3)Sensor|m_Grayscale:|m_GridSize:",
    Feature.RAW_IMAGES: r"\bISensor\b|Match3Sensor|SensorCompressionType\.None|m_Compression(Type)?(: 0|\s+value: 0)",
}


def of(contents: Contents, scenes: ProjectScenes | None = None) -> Usage:
    """`scenes` spares a second reading of them."""
    return _of_sensors(contents, scenes) | (WITH_MEMORY if _has_memory(contents) else Usage())


def _of_sensors(contents: Contents, scenes: ProjectScenes | None) -> Usage:
    signed = _with_a_sign(contents)
    if Feature.IMAGES not in signed:
        return Usage()
    scenes = scenes or project_scenes.read(contents)
    is_settled = scenes.is_complete and scenes.behaviors
    return Usage.of(scenes.behaviors) | Usage(unread=frozenset() if is_settled else signed)


def _with_a_sign(contents: Contents) -> frozenset[Feature]:
    found: set[Feature] = set()
    for file in contents.imported(".cs", ".unity", ".prefab"):
        try:
            text = contents.project.tree.text(contents.place_of(file))
        except (OSError, SetupError):
            text = None
        # A scene may be saved as binary, or be a Git LFS pointer.
        if text is None or (file.suffix.lower() != ".cs" and not text.startswith("%YAML")):
            return UNKNOWN_SENSORS.unread
        found.update(feature for feature, sign in _SIGNS.items() if feature not in found and re.search(sign, text))
    return frozenset(found)


def _has_memory(contents: Contents) -> bool:
    """Its configs say what it will train. Without one, its models show what it has trained."""
    if contents.trainer_configs:
        return any(trainer_config.read(path).has_memory for path in contents.trainer_configs)
    return any(isinstance(model, Model) and model.traits.has_memory for model in contents.models.values())
