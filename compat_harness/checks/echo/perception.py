"""The package's own ray and grid sensors, each with the script that places what it should find."""

from dataclasses import replace

from compat_harness.players.dotnet.scene.document import Component, script

_TAGS = ("Red", "Green", "Blue")
_RAY_LENGTH = 10
_SIDE = 3


def rays(cast_radius: float, stacks: int = 1) -> tuple[Component, ...]:
    name = "Echo rays"
    sensor = script(
        "RayPerceptionSensorComponent3D",
        m_SensorName=name,
        m_DetectableTags=_TAGS,
        m_RaysPerDirection=2,
        m_MaxRayDegrees=80,
        m_AlternatingRayOrder=True,
        m_SphereCastRadius=cast_radius,
        m_RayLength=_RAY_LENGTH,
        m_ObservationStacks=stacks,
    )
    shape = {"degrees": (90, 50, 130, 10, 170), "length": _RAY_LENGTH, "castRadius": cast_radius}
    return replace(sensor, optional=True), script("RayTargets", sensorName=name, tags=_TAGS, stacks=stacks, **shape)


def grid(*, compressed: bool, stacks: int = 1) -> tuple[Component, ...]:
    name = "Echo cells"
    sensor = script(
        "GridSensorComponent",
        m_SensorName=name,
        m_DetectableTags=_TAGS,
        m_GridSize={"x": _SIDE, "y": 1, "z": _SIDE},
        m_RotateWithAgent=True,
        m_ColliderMask={"m_Bits": 1},
        m_CompressionType=compressed,
        m_ObservationStacks=stacks,
    )
    targets = script("GridTargets", sensorName=name, tags=_TAGS, stacks=stacks, side=_SIDE, compressed=compressed)
    return replace(sensor, optional=True), targets


def place(number: int) -> Component:
    """Each agent has a floor of its own, and is moved and turned so that a sensor must use its transform."""
    position, rotation = (3, 4 * number, -2), (0, 0.6, 0, 0.8)
    fields = {"m_LocalPosition": position, "m_LocalRotation": rotation}
    return Component("Transform", {key: dict(zip("xyzw", map(str, v), strict=False)) for key, v in fields.items()})
