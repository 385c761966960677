"""A scene of our own agents, with the shapes that the user asked for."""

from compat_harness.behaviors import Behavior
from compat_harness.declarations import descriptors
from compat_harness.declarations.wire_format import WireFormat
from compat_harness.errors import SetupError
from compat_harness.players.dotnet.plan import Plan
from compat_harness.players.dotnet.scene import document, inspector
from compat_harness.players.dotnet.scene.document import Component, GameObject
from compat_harness.players.dotnet.scene.inspector import SensorSource
from compat_harness.players.package import Package

# Gray and colour images fit one PNG.
_CAMERA_CHANNELS = (1, 3)


def plan(package: Package, behaviors: tuple[Behavior, ...]) -> Plan:
    objects = [inspector.academy()]
    for behavior in behaviors:
        components = _components(package, behavior)
        objects += [GameObject(f"{behavior.name} {number}", components) for number in range(behavior.agents)]
    return Plan(
        own_scripts=document.scripts_in("Agents"),
        arguments=document.HOST_ARGUMENTS,
        files=document.files("Agents", objects),
        behaviors=behaviors,
    )


def _components(package: Package, behavior: Behavior) -> list[Component]:
    if behavior.is_hybrid and not _is_capable(package, "hybridActions"):
        raise SetupError(
            f"C# {package.name} cannot declare continuous and discrete actions in one behaviour.",
            fix="Choose a later release, or one kind of action.",
        )
    # Sensors are sent in the order of their names, and the agent's own vector comes after ours.
    shapes = list(behavior.observations)
    vector_size = shapes.pop()[0] if shapes and len(shapes[-1]) == 1 else 0
    return [
        inspector.behavior_parameters(behavior, vector_size),
        *(_sensor(package, f"Observation {index:03}", shape) for index, shape in enumerate(shapes)),
        inspector.agent("GuessingAgent", behavior, vectorSize=vector_size, period=behavior.decision_period),
        inspector.decision_requester(behavior),
    ]


def _sensor(package: Package, name: str, shape: tuple[int, ...]) -> Component:
    if len(shape) == 1:
        return inspector.sensor(name, shape)
    if len(shape) == 2:
        if not _is_capable(package, "variableLengthObservation"):
            raise SetupError(
                f"C# {package.name} has no sensor for an observation of two dimensions.",
                fix="Choose a later release, or flatten the observation.",
            )
        return inspector.sensor(name, shape, SensorSource.BUFFER)
    if shape[-1] in _CAMERA_CHANNELS:
        return inspector.sensor(name, shape, SensorSource.TEXTURE, compressed=True)
    several_pngs = shape[-1] > max(_CAMERA_CHANNELS) and _is_capable(package, "concatenatedPngObservations")
    return inspector.sensor(name, shape, compressed=several_pngs)


def _is_capable(package: Package, capability: str) -> bool:
    assert package.tree is not None
    schema = WireFormat.declared_by(descriptors.in_csharp(package.tree).values())
    return schema.declares("Capabilities", capability)
