"""The scene of the `echo` check: who is in it, and when each of them joins, ends and leaves.

The run lasts 60 steps, and the trainer resets it at step 24. Every episode holds at least one decision.
Images come last, because a trainer that cannot decode one stops there.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from compat_harness.behaviors import Behavior
from compat_harness.checks.echo import left_out, perception
from compat_harness.players.dotnet.plan import Plan
from compat_harness.players.dotnet.scene import document, inspector
from compat_harness.players.dotnet.scene.document import Component, GameObject
from compat_harness.players.dotnet.scene.inspector import ON_DEMAND, SensorSource, sensor

# As in EchoAgent.cs and Settings.cs.
_VECTOR_SIZE = 19
_PARAMETERS = {"first": -1.0, "second": -1.0}


@dataclass(frozen=True)
class _Role:
    behavior: Behavior
    # It takes part only if both halves have all of these features.
    needs: tuple[str, ...] = ()
    sensors: tuple[Component, ...] = ()
    stacks: int = 1
    # Whether it acts between its decisions.
    repeats: bool = True
    has_actuator: bool = False
    has_observables: bool = False
    group: int = 0
    joins: tuple[int, ...] = (0,)
    leaves: tuple[int, ...] = ()
    ends: tuple[int, ...] = ()
    # Further ends, for a package that updates an agent's sensors for its last observation.
    sensor_ends: tuple[int, ...] = ()
    interruptions: tuple[int, ...] = ()


def plan() -> Plan:
    director = GameObject("Director", [document.script("Director")], id="director")
    agents = [_game_object(number, role) for number, role in enumerate(_cast(), start=1)]
    return Plan(
        own_scripts=(*document.scripts_in("Agents"), *sorted(Path(__file__).with_name("csharp").glob("*.cs"))),
        arguments=document.HOST_ARGUMENTS,
        files=document.files("Echo", [inspector.academy(_PARAMETERS), director, *agents, *_heuristic_agents()]),
        environment={"DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "0"} if left_out.has_cultures() else {},
    )


def _behavior(name: str, continuous: int = 0, discrete: tuple[int, ...] = (), period: int = 2) -> Behavior:
    return Behavior(name, (), continuous, discrete, decision_period=period, max_steps=0)


def _cast() -> list[_Role]:
    steer = _behavior("Steer", continuous=3)
    choose = _behavior("Choose", discrete=(3, 2, 4, 5))
    mix = _behavior("Mix", continuous=2, discrete=(4, 3))
    limbs = replace(mix, name="Limbs")
    together = _behavior("Together", continuous=2)
    return [
        # It decides on every step, so that each step is one exchange.
        _Role(replace(steer, decision_period=1), ends=(9, 18, 33, 47)),
        _Role(replace(steer, decision_period=3, max_steps=7)),
        _Role(steer, repeats=False, ends=(14, 41)),
        _Role(steer, joins=(7, 30), leaves=(18,), ends=(13,)),
        _Role(replace(steer, decision_period=ON_DEMAND)),
        _Role(replace(steer, team=3), needs=("teams",), ends=(11,)),
        _Role(steer, needs=("interruptions by a script",), interruptions=(8, 37)),
        _Role(replace(choose, decision_period=1), stacks=3, ends=(11, 34)),
        _Role(replace(choose, max_steps=13), stacks=3),
        _Role(replace(choose, decision_period=3), stacks=3, joins=(5,), leaves=(45,)),
        _Role(replace(mix, decision_period=1), needs=("hybrid actions",), ends=(15,)),
        _Role(mix, needs=("hybrid actions",)),
        _Role(limbs, needs=("hybrid actions", "actuators of the user's own"), has_actuator=True, ends=(16,)),
        _Role(together, needs=("groups",), group=1),
        _Role(replace(together, decision_period=3), needs=("groups",), group=1, leaves=(43,)),
        _Role(together, needs=("groups",), group=2),
        *_vector_cast(),
        *_image_cast(),
    ]


def _vector_cast() -> list[_Role]:
    # Out of the order of their names, in which the package must send them.
    vectors = (sensor("Echo long", (15,)), sensor("Echo goal", (4,), goal=True))
    # "aa" comes first in the invariant culture, and last both in Danish and by character codes.
    danish = (sensor("Echo B", (3,)), sensor("Echo aa", (2,)))
    entities = (sensor("Echo entities", (4, 3), SensorSource.BUFFER),)
    return [
        _Role(_behavior("Vectors", 1), needs=("several vector sensors",), sensors=vectors, ends=(12,)),
        _Role(_behavior("Fields", 1), needs=("observable fields",), has_observables=True, sensor_ends=(10, 15)),
        _Role(_behavior("Entities", 1), needs=("variable-length observations",), sensors=entities, sensor_ends=(7, 14)),
        _Role(_behavior("Danish", 1), needs=("several vector sensors", "other cultures"), sensors=danish),
        _Role(_behavior("Rays", 1), needs=("ray sensors",), sensors=perception.rays(0), sensor_ends=(10, 15)),
        _Role(_behavior("Spheres", 1), needs=("ray sensors",), sensors=perception.rays(0.5, 2), sensor_ends=(10, 15)),
    ]


def _image_cast() -> list[_Role]:
    def camera(name: str, channels: int, **fields: Any) -> Component:
        return sensor(f"Echo {name}", (4, 6, channels), SensorSource.TEXTURE, **fields)

    def with_alpha(name: str, channels: int) -> Component:
        return sensor(f"Echo {name} with alpha", (4, 6, channels), SensorSource.ALPHA_TEXTURE)

    def grid(name: str, **fields: Any) -> Component:
        return sensor(f"Echo {name}", (4, 6, 5), **fields)

    def role(name: str, joins: int, needs: tuple[str, ...], *sensors: Component) -> _Role:
        # Packages up to Release 1 lose a new behaviour unless it decides on the step on which it joins.
        period = 2 if "stacked images" in needs else 1
        return _Role(_behavior(name, 1, period=period), needs=needs, sensors=sensors, joins=(joins,), ends=(joins + 7,))

    def cells(name: str, joins: int, needs: tuple[str, ...], stacks: int) -> _Role:
        sensors = perception.grid(compressed=joins == png, stacks=stacks)
        return replace(role(name, joins, ("grid sensors", *needs), *sensors), ends=(), sensor_ends=(joins + 7,))

    raw, png = 32, 46
    stacked_grids = ("stacked images", "stacked grid sensors")
    return [
        role("Raw", raw, ("raw images",), camera("colour", 3), camera("gray", 1), grid("grid")),
        role("RawAlpha", raw, ("raw images",), with_alpha("colour", 3), with_alpha("gray", 1)),
        role("RawStack", raw, ("raw images", "stacked images"), camera("colour", 3, stacks=2)),
        cells("RawCells", raw, ("raw images",), 1),
        cells("RawCellStack", raw, ("raw images", *stacked_grids), 2),
        cells("PngCells", png, (), 1),
        cells("PngCellStack", png, ("channel mappings", *stacked_grids), 2),
        role("Png", png, (), camera("colour", 3, compressed=True), camera("gray", 1, compressed=True)),
        role("PngGrid", png, ("many-channel PNGs",), grid("grid", compressed=True)),
        role(
            "PngStack",
            png,
            ("stacked images", "channel mappings"),
            camera("colour", 3, compressed=True, stacks=2),
            camera("gray", 1, compressed=True, stacks=2),
        ),
        # Not stacked: before package 4.1.0 a StackingSensor pads with one PNG, however many its sensor sends.
        role("PngMapped", png, ("channel mappings",), grid("grid", compressed=True, mapped=True)),
    ]


def _heuristic_agents() -> Iterator[GameObject]:
    for behavior in (_behavior("ByHand", continuous=3, period=1), _behavior("ByKeys", discrete=(3, 4), period=1)):
        parameters = inspector.behavior_parameters(behavior, vector_size=1, stacks=2)
        # Package 0.12 has a flag in place of the behaviour's type.
        parameters = replace(parameters, fields=parameters.fields | {"m_BehaviorType": "1", "m_UseHeuristic": "1"})
        agent = inspector.agent("HeuristicAgent", behavior, continuous=behavior.continuous)
        components = [parameters, agent, inspector.decision_requester(behavior)]
        yield GameObject(f"the agent {behavior.name}", components, active=False, parent="director")


def _game_object(number: int, role: _Role) -> GameObject:
    behavior = role.behavior
    agent = inspector.agent(
        "EchoAgent",
        behavior,
        role={
            "number": number,
            "behavior": behavior.name,
            "team": behavior.team,
            "continuous": behavior.continuous,
            "period": behavior.decision_period,
            "repeats": role.repeats,
            "maxSteps": behavior.max_steps,
            "stacks": role.stacks,
            "observables": role.has_observables,
            "group": role.group,
            "needs": role.needs,
            "joins": role.joins,
            "leaves": role.leaves,
            "ends": role.ends,
            "sensorEnds": role.sensor_ends,
            "interruptions": role.interruptions,
        },
    )
    parameters = inspector.behavior_parameters(behavior, _VECTOR_SIZE, role.stacks, role.has_observables)
    components = [perception.place(number), parameters, *role.sensors, agent]
    if role.has_actuator:
        components.append(document.script("EchoActuator"))
    if behavior.decision_period != ON_DEMAND:
        components.append(inspector.decision_requester(behavior, role.repeats))
    return GameObject(f"Agent {number}", components, active=False, parent="director")
