"""The check's scene on the dotnet player."""

from dataclasses import replace
from pathlib import Path

from compat_harness.behaviors import Behavior
from compat_harness.checks.features import kinds
from compat_harness.checks.features.config import PARAMETER
from compat_harness.checks.features.kinds import Kind, Kinds
from compat_harness.players.dotnet.plan import Plan
from compat_harness.players.dotnet.scene import document, inspector
from compat_harness.players.dotnet.scene.document import Component, GameObject
from compat_harness.players.dotnet.scene.inspector import SensorSource

DEMO_FOLDER = "demos"
# The first agent of each records a demonstration, so that every kind of action is in one.
RECORDED = (kinds.PLAIN.name, kinds.DISCRETE.behaviors[0].name, kinds.HYBRID.behaviors[0].name)
_UNSET = -1.0


def plan() -> Plan:
    """The scripts are the same for any kinds. Each session brings its own `files`."""
    scripts = (*document.scripts_in("Agents"), *sorted(Path(__file__).with_name("csharp").glob("*.cs")))
    return Plan(own_scripts=scripts, arguments=document.HOST_ARGUMENTS, files=files(()))


def files(chosen: Kinds, left_out: frozenset[str] = frozenset()) -> dict[str, str]:
    director = document.script("Director", kinds=[kind.name for kind in chosen], parameter=PARAMETER)
    objects = [inspector.academy({PARAMETER: _UNSET}), GameObject("Director", [director], id="director")]
    objects += [_ball("Goal", ahead=5)] if kinds.RAYS in chosen else []
    kind_of = kinds.by_behavior(chosen)
    for behavior in kinds.behaviors_of(chosen):
        for number in range(behavior.agents):
            records = kinds.DEMOS in chosen and behavior.name in RECORDED and number == 0
            components = _components(behavior, kind_of[behavior.name], number, records)
            components += (
                [_recorder(behavior.name, has_a_limit=kinds.RECORDER_LIMIT not in left_out)] if records else []
            )
            objects.append(GameObject(f"{behavior.name} {number}", components, active=False, parent="director"))
    return document.files("Features", objects)


def _ball(tag: str, ahead: float) -> GameObject:
    """Something for a ray to hit."""
    place = Component("Transform", {"m_LocalPosition": {"x": "0", "y": "0", "z": str(ahead)}})
    return GameObject(tag, [place, Component("SphereCollider", {})], tag=tag)


def _components(behavior: Behavior, kind: Kind | None, number: int, records: bool) -> list[Component]:
    role = {"behavior": behavior.name, "kind": kind.name if kind else "", "number": number}
    return [
        inspector.behavior_parameters(behavior, *kinds.VECTOR),
        *_sensors(behavior, kind),
        inspector.agent("FeatureAgent", behavior, **role, records=records, isInAGroup=bool(behavior.group_size)),
        inspector.decision_requester(behavior),
    ]


def _sensors(behavior: Behavior, kind: Kind | None) -> list[Component]:
    shape = behavior.observations[0]
    if kind in (kinds.IMAGES, kinds.RESNET):
        return [inspector.sensor("Camera", shape, SensorSource.TEXTURE, compressed=True)]
    if kind is kinds.VARIABLE_LENGTH:
        return [inspector.sensor("Entities", shape, SensorSource.BUFFER)]
    if kind is kinds.GOALS:
        return [inspector.sensor("Goal", shape, goal=True)]
    if kind is kinds.RAYS:
        fields = _under_each_name(detectableTags=["Wall", "Goal"], raysPerDirection=1, observationStacks=2)
        return [replace(document.script("RayPerceptionSensorComponent3D", **fields), optional=True)]
    return []


def _recorder(name: str, *, has_a_limit: bool) -> Component:
    """It is switched off at first, and the run never reaches its limit."""
    limit = 100_000 if has_a_limit else 0
    fields = _under_each_name(demonstrationName=name, demonstrationDirectory=DEMO_FOLDER, numStepsToRecord=limit)
    return replace(document.script("DemonstrationRecorder", **fields), optional=True)


def _under_each_name(**fields: object) -> dict[str, object]:
    """Fields have been called `name`, `Name` and `m_Name`."""
    capitalised = {name[0].upper() + name[1:]: value for name, value in fields.items()}
    return fields | capitalised | {f"m_{name}": value for name, value in capitalised.items()}
