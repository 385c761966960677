"""The shapes of the package's own sensors, from their saved fields. Images are height, width, channels."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from compat_harness.behaviors import is_colour_image
from compat_harness.formats.scenes import documents, values
from compat_harness.formats.scenes.code import Observable
from compat_harness.formats.scenes.loader import SceneLoader
from compat_harness.formats.scenes.scene import Scene, UnityObject

Shape = tuple[int, ...]

_OBSERVABLE_SIZES = {"int": 1, "bool": 1, "float": 1, "Vector2": 2, "Vector3": 3, "Vector4": 4, "Quaternion": 4}
_POSE_SIZES = {
    "UseModelSpaceTranslations": 3,
    "UseModelSpaceRotations": 4,
    "UseLocalSpaceTranslations": 3,
    "UseLocalSpaceRotations": 4,
    "UseModelSpaceLinearVelocity": 3,
    "UseLocalSpaceLinearVelocity": 3,
}
_JOINT_FORCES_SIZE = 6
_PNG = 1


@dataclass(frozen=True)
class Sensor:
    # An agent sends its observations in the order of their sensors' names.
    name: str
    shape: Shape
    is_raw_image: bool = False


def stacked(name: str, shape: Shape, stacks: int) -> Sensor:
    if stacks <= 1:
        return Sensor(name, shape)
    return Sensor(f"StackingSensor_size{stacks}_{name}", (*shape[:-1], shape[-1] * stacks))


def of_observable(member: Observable) -> Sensor | None:
    if member.type not in _OBSERVABLE_SIZES or member.stacks is None:
        return None
    return stacked(member.name, (_OBSERVABLE_SIZES[member.type],), member.stacks)


def of_component(component: UnityObject, scene: Scene, loader: SceneLoader) -> Sensor | None:
    """None for a sensor whose shape is decided in code, which includes every subclass of the package's."""
    class_name = component.script.name if component.script else None
    shape = _READERS[class_name](component, scene, loader) if class_name in _READERS else None
    if not shape or min(shape) < 1:
        return None
    name = values.text(component.fields, "SensorName")
    if not name and class_name == "RigidBodySensorComponent":
        name = "PhysicsBodySensor"
    sensor = stacked(name, shape, values.number(component.fields, "ObservationStacks"))
    compression = values.number(component.fields, "Compression", "CompressionType", default=_PNG)
    return replace(sensor, is_raw_image=is_colour_image(sensor.shape) and compression != _PNG)


def _image(component: UnityObject, size: dict[str, object]) -> Shape:
    channels = 1 if values.number(component.fields, "Grayscale") else 3
    return values.number(size, "Height"), values.number(size, "Width"), channels


def _camera(component: UnityObject, scene: Scene, loader: SceneLoader) -> Shape:
    return _image(component, component.fields)


def _render_texture(component: UnityObject, scene: Scene, loader: SceneLoader) -> Shape | None:
    guid = values.text(values.field(component.fields, "RenderTexture"), "guid")
    asset = loader.assets.find(guid, ".renderTexture")
    try:
        textures = documents.parse(asset.text(), asset.path) if asset else []
    except documents.UnreadableFile:
        return None
    return _image(component, textures[0].fields) if textures else None


def _tags(component: UnityObject) -> int:
    return len(values.items(values.field(component.fields, "DetectableTags")))


def _rays(component: UnityObject, scene: Scene, loader: SceneLoader) -> Shape:
    rays = 2 * values.number(component.fields, "RaysPerDirection") + 1
    return ((_tags(component) + 2) * rays,)


def _grid(component: UnityObject, scene: Scene, loader: SceneLoader) -> Shape:
    size = values.field(component.fields, "GridSize")
    return values.number(size, "x"), values.number(size, "z"), _tags(component)


def _buffer(component: UnityObject, scene: Scene, loader: SceneLoader) -> Shape:
    return values.number(component.fields, "MaxNumObservables"), values.number(component.fields, "ObservableSize")


def _vector(component: UnityObject, scene: Scene, loader: SceneLoader) -> Shape:
    return (values.number(component.fields, "ObservationSize"),)


def _rigid_bodies(component: UnityObject, scene: Scene, loader: SceneLoader) -> Shape | None:
    owner = scene.owner(component)
    if owner is None or not values.field(component.fields, "RootBody"):
        return None
    kinds = [{part.kind for part in scene.components(member)} for member in scene.when_switched_on(owner)]
    bodies = [parts for parts in kinds if "Rigidbody" in parts]
    # Poses are relative to the root, which is not observed itself.
    observed = bodies if values.field(component.fields, "VirtualRoot") else bodies[1:]
    settings = values.field(component.fields, "Settings")
    size = len(observed) * sum(size for name, size in _POSE_SIZES.items() if values.number(settings, name))
    if values.number(settings, "UseJointForces"):
        size += _JOINT_FORCES_SIZE * sum(any(kind.endswith("Joint") for kind in parts) for parts in observed)
    return (size,)


_READERS: dict[str | None, Callable[[UnityObject, Scene, SceneLoader], Shape | None]] = {
    "BufferSensorComponent": _buffer,
    "CameraSensorComponent": _camera,
    "GridSensorComponent": _grid,
    "RayPerceptionSensorComponent2D": _rays,
    "RayPerceptionSensorComponent3D": _rays,
    "RenderTextureSensorComponent": _render_texture,
    "RigidBodySensorComponent": _rigid_bodies,
    "VectorSensorComponent": _vector,
}
