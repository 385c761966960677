"""The check's scene on the dotnet player: agents of their own for each play."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from compat_harness.players.dotnet.plan import Plan
from compat_harness.players.dotnet.scene import document, inspector
from compat_harness.players.dotnet.scene.document import Component, GameObject

if TYPE_CHECKING:
    from compat_harness.checks.infer.cues import Script


class Manner(Enum):
    """Each value follows the model's name in a sentence."""

    SAMPLED = ""
    STEADY = " with its chance taken out"
    DETERMINISTIC = " under Deterministic Inference"


@dataclass(frozen=True, eq=False)
class Play:
    """One import of a model, and one pass through its script."""

    model: Path
    script: "Script"
    manner: Manner


def plan() -> Plan:
    """The scripts are the same for any models. Each run brings its own `files`."""
    scripts = (*document.scripts_in("Agents"), *sorted(Path(__file__).with_name("csharp").glob("*.cs")))
    # A library's loops are slow until they are optimised, so another core optimises those that run often, at once.
    tuning = {"DOTNET_TC_CallCountingDelayMs": "0", "DOTNET_TC_CallCountThreshold": hex(2048)}
    return Plan(own_scripts=scripts, arguments=document.HOST_ARGUMENTS, environment=tuning)


def files(plays: Sequence[Play], seed: int) -> dict[str, str]:
    objects = [inspector.academy(), GameObject("Director", [document.script("Director", seed=seed)], id="director")]
    for number, play in enumerate(plays):
        for agent in range(len(play.script.sensors)):
            components = _components(play.script, number, agent)
            objects.append(GameObject(play.script.behavior.name, components, active=False, parent="director"))
    written = [
        {
            "steps": [[list(vars(cue).values()) for cue in cues] for cues in script.steps],
            "plays": [{"model": str(each.model), "deterministic": each.manner is Manner.DETERMINISTIC} for each in own],
        }
        for script, own in groupby(plays, lambda play: play.script)
    ]
    return document.files("Infer", objects) | {"plays.json": json.dumps(written)}


def _components(script: "Script", play: int, agent: int) -> list[Component]:
    behavior = replace(script.behavior, max_steps=0, decision_period=inspector.ON_DEMAND)
    # Sensors are sorted by name, and the agent's own vector comes after ours.
    sensors = list(script.sensors[agent])
    vector = sensors.pop() if sensors and len(sensors[-1].shape) == 1 else None
    return [
        inspector.behavior_parameters(behavior, *((vector.shape[0], vector.stacks) if vector else (0, 1))),
        *(
            inspector.sensor(f"Observation {index:03}", each.shape, each.source, stacks=each.stacks)
            for index, each in enumerate(sensors)
        ),
        inspector.agent("CuedAgent", behavior, play=play, number=agent, hasVector=vector is not None),
    ]
