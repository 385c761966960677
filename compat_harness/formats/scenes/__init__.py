"""Reads Unity scenes and prefabs, with their agents, sensors and scripts, and gives their behaviours."""

from dataclasses import replace
from pathlib import PurePosixPath

from compat_harness.behaviors import BALL, BALL_NAME, Behavior
from compat_harness.compatibility import catalog
from compat_harness.errors import SetupError, UsageError
from compat_harness.formats.scenes.assets import Script
from compat_harness.formats.scenes.loader import SceneLoader
from compat_harness.formats.scenes.reading import SceneBehaviors, read
from compat_harness.formats.scenes.scene import Scene, UnityObject
from compat_harness.source import places
from compat_harness.source.trees import Tree

__all__ = [
    "Scene",
    "SceneBehaviors",
    "SceneLoader",
    "Script",
    "UnityObject",
    "among",
    "ball_prefab",
    "find",
    "playable",
    "read",
]


def find(tree: Tree, scene: str) -> str:
    """A scene's path in the repository, from its name or from its path in the project."""
    return among(SceneLoader.of(tree).scenes(), scene, tree.label)


def among(known: list[str], scene: str, holder: str) -> str:
    wanted = "/" + scene.replace("\\", "/").lower().removesuffix(".unity") + ".unity"
    matches = [path for path in known if f"/{path}".lower().endswith(wanted)]
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise UsageError(f"Several scenes are called {scene}: {', '.join(matches)}.", fix="Give its path.")
    nearest = catalog.nearest_names(scene, [PurePosixPath(path).stem for path in known])
    raise UsageError(f"{holder} has no scene {scene}.", fix=f"Did you mean {nearest}?" if nearest else None)


def ball_prefab(tree: Tree) -> str | None:
    inside = f"Assets/ML-Agents/Examples/{BALL_NAME}/Prefabs/{BALL_NAME}.prefab"
    return next(iter(tree.paths(*(f"{project}/{inside}" for project in places.PROJECTS))), None)


def playable(tree: Tree, scene: str | None) -> tuple[tuple[Behavior, ...], tuple[str, ...]]:
    """The behaviours that a simulated player can act out, and notes on what they lack.

    Without a scene they are 3DBall's, from its prefab alone, which is quicker. There are none if that is absent.
    """
    if scene:
        return _playable(tree, find(tree, scene))
    prefab = ball_prefab(tree)
    if prefab is None:
        return (), ()
    found, notes = _playable(tree, prefab)
    return (replace(found[0], agents=BALL.agents),), notes


def _playable(tree: Tree, path: str) -> tuple[tuple[Behavior, ...], tuple[str, ...]]:
    found = read(SceneLoader.of(tree), path, with_models=False)
    notes = (*found.unread, *found.left_out)
    if not found.behaviors:
        problem = f"{path} has no agent that trains."
    elif not all(each.observations and (each.continuous or each.discrete) for each in found.behaviors):
        problem = f"{path} leaves its observations or actions to C# code, which the simulated player cannot read."
    else:
        return found.behaviors, notes
    raise SetupError(
        " ".join([problem, *notes]), fix="List them under `behaviors` in the config, or use a real player."
    )
