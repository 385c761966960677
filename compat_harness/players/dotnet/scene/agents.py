"""A scene of our own agents, with the shapes that the user asked for."""

from compat_harness.behaviors import Behavior
from compat_harness.declarations import descriptors
from compat_harness.errors import SetupError
from compat_harness.formats.wire.schema import WireFormat
from compat_harness.packages.package import Package
from compat_harness.players import shapes
from compat_harness.players.dotnet.plan import Plan
from compat_harness.players.dotnet.scene import document, inspector
from compat_harness.players.dotnet.scene.document import Component, GameObject
from compat_harness.players.dotnet.scene.inspector import SensorSource

# Gray and colour images fit one PNG.
_CAMERA_CHANNELS = (1, 3)


def plan(package: Package, behaviors: tuple[Behavior, ...]) -> Plan:
    assert package.tree is not None
    schema = WireFormat.declared_by(descriptors.in_csharp(package.tree).values())
    shapes.require_sendable(behaviors, package.name, schema)
    has_buffers = schema.declares("Capabilities", "variableLengthObservation")
    if not has_buffers and any(len(shape) == 2 for behavior in behaviors for shape in behavior.observations):
        raise SetupError(
            f"C# {package.name} has no sensor for an observation of two dimensions.",
            fix="Choose a later release, or flatten the observation.",
        )

    objects = [inspector.academy()]
    for index, behavior in enumerate(behaviors):
        for number in range(behavior.agents):
            group = f"{index}/{number // behavior.group_size}" if behavior.group_size else ""
            objects.append(GameObject(f"{behavior.name} {number}", _components(schema, behavior, group)))
    return Plan(
        own_scripts=document.scripts_in("Agents"),
        arguments=document.HOST_ARGUMENTS,
        files=document.files("Agents", objects),
        behaviors=behaviors,
    )


def _components(schema: WireFormat, behavior: Behavior, group: str) -> list[Component]:
    # Sensors are sent in the order of their names, and the agent's own vector comes after ours.
    observed = list(behavior.observations)
    vector_size = observed.pop()[0] if observed and len(observed[-1]) == 1 else 0
    fields = {"vectorSize": vector_size, "period": behavior.decision_period, "group": group}
    return [
        inspector.behavior_parameters(behavior, vector_size),
        *(_sensor(schema, f"Observation {index:03}", shape) for index, shape in enumerate(observed)),
        inspector.agent("GuessingAgent", behavior, **fields),
        inspector.decision_requester(behavior),
    ]


def _sensor(schema: WireFormat, name: str, shape: tuple[int, ...]) -> Component:
    if len(shape) == 1:
        return inspector.sensor(name, shape)
    if len(shape) == 2:
        return inspector.sensor(name, shape, SensorSource.BUFFER)
    if shape[-1] in _CAMERA_CHANNELS:
        return inspector.sensor(name, shape, SensorSource.TEXTURE, compressed=True)
    several_pngs = shape[-1] > max(_CAMERA_CHANNELS) and schema.declares("Capabilities", "concatenatedPngObservations")
    return inspector.sensor(name, shape, compressed=several_pngs, mapped=several_pngs)
