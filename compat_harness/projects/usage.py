"""Which features the shapes of a Unity project's agents show, and for which that could not be read."""

import re
from collections.abc import Callable

from compat_harness.compatibility.features import UNKNOWN_SHAPES, Feature, Usage
from compat_harness.errors import SetupError
from compat_harness.formats import whole_files
from compat_harness.projects.behaviors import ProjectBehaviors
from compat_harness.projects.files import ProjectFiles, is_imported

# A project uses a feature only if some script, scene or prefab has one of its signs.
_SIGNS = {
    Feature.IMAGES: r"\bISensor\b|(Camera|RenderTexture|Grid|Match3)Sensor|m_Grayscale:|m_GridSize:",
    Feature.RAW_IMAGES: r"\bISensor\b|Match3Sensor|SensorCompressionType\.None|m_Compression(Type)?(: 0|\s+value: 0)",
    Feature.SEVERAL_VECTORS: r"\bISensor\b|SensorComponent|Observable\b|aysPerDirection|m_ObservationSize|RootBody",
    **dict.fromkeys((Feature.VARIABLE_LENGTH, Feature.BUFFER_SENSOR), r"BufferSensor|m_MaxNumObservables:"),
    Feature.CONTINUOUS: r"(ActionSpaceType|ContinuousActions)(: [1-9]|\s+value: [1-9]| *=)|MakeContinuous",
    Feature.ONLY_DISCRETE: r"BranchSizes(: \d|\.| *=)|MakeDiscrete|Match3Actuator|ActionSpaceType(: 0|\s+value: 0)",
}


def of_shapes(files: ProjectFiles, read_scenes: Callable[[], ProjectBehaviors]) -> Usage:
    """Scenes are slow to read, so they are read only if the project has a sign of such a feature."""
    mentioned = _mentioned(files)
    if mentioned == frozenset():
        return Usage()
    scenes = read_scenes()
    if mentioned is None:
        return Usage.of(scenes.behaviors) | UNKNOWN_SHAPES
    is_settled = scenes.is_complete and scenes.behaviors
    return Usage.of(scenes.behaviors) | Usage(unread=frozenset() if is_settled else mentioned)


def _mentioned(files: ProjectFiles) -> frozenset[Feature] | None:
    """The features that its scripts, scenes or prefabs have a sign of. None if one of those files was not read."""
    if any(map(is_imported, files.unread_places)):
        return None
    found: set[Feature] = set()
    for file in files.imported(".cs", ".unity", ".prefab"):
        try:
            text = files.text(files.place_of(file)) or ""
        except SetupError:
            return None
        # A scene may be saved as binary.
        if text.startswith(whole_files.LFS_POINTER) or (file.suffix.lower() != ".cs" and not text.startswith("%YAML")):
            return None
        found.update(feature for feature, sign in _SIGNS.items() if feature not in found and re.search(sign, text))
    # Any image may lie beside a vector, and only an image can be uncompressed.
    return frozenset(found | {Feature.IMAGES_AND_VECTORS} if Feature.IMAGES in found else found - {Feature.RAW_IMAGES})
