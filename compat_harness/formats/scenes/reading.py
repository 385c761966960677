"""The behaviours of a whole scene or prefab, and a sentence for each part of them that could not be read."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from compat_harness.behaviors import Behavior
from compat_harness.formats.scenes import agents, spawning
from compat_harness.formats.scenes.code import MODEL_LOADER
from compat_harness.formats.scenes.loader import SceneLoader
from compat_harness.formats.scenes.scene import Scene, UnityObject
from compat_harness.system.text import counted


@dataclass(frozen=True)
class SceneBehaviors:
    behaviors: tuple[Behavior, ...]
    # Whole sentences: what was not read or is decided in code, and which agents do not train.
    unread: tuple[str, ...]
    left_out: tuple[str, ...]
    # The path of the model that each behaviour is given, whether or not it trains.
    models: dict[str, str]


@dataclass(frozen=True)
class Part:
    """A scene, or a prefab that one of its scripts may create."""

    path: str
    scene: Scene
    # False if every script that could create it is switched off.
    is_in_use: bool
    agents: list[agents.SceneAgent]


def parts_of(loader: SceneLoader, path: str) -> list[Part]:
    """The scene itself comes first."""
    scene = loader.flatten(path)
    every = [spawning.Spawned(path, scene, True), *spawning.prefabs_with_agents(scene, loader)]
    return [Part(each.path, each.scene, each.is_in_use, agents_in(each.scene, loader)) for each in every]


def agents_in(scene: Scene, loader: SceneLoader) -> list[agents.SceneAgent]:
    return [
        agents.SceneAgent(component, owner, scene, loader)
        for owner in scene.game_objects()
        for component in scene.components(owner)
        if agents.is_behavior_parameters(component)
    ]


def read(loader: SceneLoader, path: str, *, with_models: bool = True, with_spawned: bool = False) -> SceneBehaviors:
    return summary(parts_of(loader, path), loader, with_models=with_models, with_spawned=with_spawned)


def summary(
    every: list[Part], loader: SceneLoader, *, with_models: bool = True, with_spawned: bool = False
) -> SceneBehaviors:
    """`with_spawned` counts one copy of each prefab that a script may create."""
    own, *prefabs = every
    parts = [own, *(prefab for prefab in prefabs if with_spawned and prefab.is_in_use)]
    found = [agent for part in parts for agent in part.agents]
    unread = list(own.scene.unread)
    idle: Counter[tuple[str, str]] = Counter()
    training: Counter[tuple[Behavior, tuple[str, ...]]] = Counter()
    for agent in found:
        if reason := agent.reason_not_to_train():
            idle[agent.name, reason] += 1
        else:
            training[agent.behavior, tuple(agent.names_in_code)] += 1
            unread += agent.unread
    behaviors, remarks = _merged(training)
    unread += remarks
    for part in parts:
        unread += _decided_in_code(part.scene, loader, {agent.script for agent in found})
    for name in (PurePosixPath(prefab.path).name for prefab in prefabs if not with_spawned):
        unread.append(f"Not read: the agents that a script may create from {name}.")
    left_out = [f"Left out {counted(count, 'agent')} of {name}: {reason}." for (name, reason), count in idle.items()]
    models = _models(found, loader) if with_models else {}
    return SceneBehaviors(behaviors, tuple(dict.fromkeys(unread)), tuple(left_out), models)


def _models(found: list[agents.SceneAgent], loader: SceneLoader) -> dict[str, str]:
    models: dict[str, str] = {}
    for agent in found:
        for suffix in (".onnx", ".nn"):
            if model := loader.assets.find(agent.model_guid, suffix):
                models.setdefault(agent.name, model.path)
    return models


def _merged(training: Counter[tuple[Behavior, tuple[str, ...]]]) -> tuple[tuple[Behavior, ...], list[str]]:
    """One behaviour for each name and team, with the number of its agents."""
    merged: dict[tuple[str, int], Behavior] = {}
    remarks = []
    for (behavior, names_in_code), count in training.items():
        names = list(dict.fromkeys([behavior.name, *names_in_code]))
        if len(names) > 1:
            remarks.append(
                f"C# code moves agents between the behaviours {' and '.join(names)}. "
                "When it does so was not read, so each is given an equal share of them."
            )
        for name in names:
            first = merged.get((name, behavior.team), replace(behavior, name=name, agents=0))
            if first.describe() != behavior.describe():
                remarks.append(
                    f"Agents of the behaviour {name} disagree, which a trainer refuses: some have {first.describe()}, "
                    f"and others {behavior.describe()}. The first is used."
                )
            merged[name, behavior.team] = replace(
                first,
                agents=first.agents + max(1, count // len(names)),
                raw_images=first.raw_images or behavior.raw_images,
            )
    return tuple(merged.values()), remarks


def _decided_in_code(scene: Scene, loader: SceneLoader, own: set[UnityObject | None]) -> Iterator[str]:
    """What any script of the scene may do to its behaviours while it runs. `own` are the agents' own scripts."""
    scripts = [script for owner in scene.game_objects() for script in agents.scripts_on(scene, owner)]
    sources = {source: script in own for script in scripts for source in loader.code.lineage(script.script)}
    for source, is_an_agent in sources.items():
        if source.name == MODEL_LOADER:
            continue
        if source.models_set() and not is_an_agent:
            yield f"Not read: the behaviour names that {source.name} gives to SetModel."
        if settings := source.settings_changed():
            yield f"Not read: what {source.name} sets {' and '.join(settings)} to."
        for added in source.components_added():
            if agents.changes_behaviors(added):
                yield f"Not read: the {added} that {source.name} adds while it runs."
