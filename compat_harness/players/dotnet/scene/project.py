"""A scene of the revision's own project, with the scripts that it uses."""

import re
from dataclasses import replace
from pathlib import PurePosixPath

from compat_harness.errors import SetupError
from compat_harness.formats import scenes
from compat_harness.formats.scenes import Scene, Script, UnityObject
from compat_harness.players.dotnet.plan import Plan
from compat_harness.players.dotnet.scene import document, limits
from compat_harness.players.dotnet.scene.document import Component, GameObject
from compat_harness.source import places
from compat_harness.source.trees import Tree

_PACKAGE_FOLDERS = tuple(f"{root}/" for root in places.CSHARP_ROOTS)


def plan(tree: Tree, path: str, single_agent: bool) -> Plan:
    project = scenes.SceneLoader.of(tree)
    scene = project.flatten(path)
    name = PurePosixPath(path).stem
    if missing := limits.beyond_the_engine(scene):
        raise SetupError(
            f"The scene {name} needs more of Unity than the engine stand-in has: {'; '.join(missing)}.",
            fix="Use --player=unity for the scene itself, or --player=simulated for its shapes alone.",
        )

    members = [member for root in _roots(scene, single_agent) for member in scene.family(root)]
    parts = [part for member in members for part in _simulated(scene, member)]
    behaviors = scenes.read(project, path, with_models=False).behaviors
    if single_agent and behaviors:
        behaviors = (replace(behaviors[0], agents=sum(map(_is_an_agent, parts))),)
    named = {part.script.path for part in parts if part.script and part.script.path}
    return Plan(
        project_scripts=_with_what_they_use(tree, project.folder, named),
        arguments=document.HOST_ARGUMENTS,
        files=document.files(name, [_game_object(scene, member) for member in members]),
        behaviors=behaviors,
    )


def _roots(scene: Scene, single_agent: bool) -> list[UnityObject]:
    """For a single agent, only the first of the training areas stays."""
    roots = [each for each in scene.game_objects() if scene.parent(each) is None]
    if not single_agent:
        return roots

    def is_an_area(root: UnityObject) -> bool:
        active = scene.family(root, only_active=True)
        return any(_is_an_agent(part) for member in active for part in scene.components(member))

    later_areas = [root for root in roots if is_an_area(root)][1:]
    return [root for root in roots if root not in later_areas]


def _is_an_agent(part: UnityObject) -> bool:
    return "m_BrainParameters" in part.fields


def _simulated(scene: Scene, owner: UnityObject) -> list[UnityObject]:
    return [part for part in scene.components(owner) if not limits.is_only_seen(scene, part)]


def _game_object(scene: Scene, owner: UnityObject) -> GameObject:
    parent = scene.parent(owner)
    return GameObject(
        name=owner.name,
        components=[_component(part) for part in _simulated(scene, owner)],
        active=owner.fields.get("m_IsActive") != "0",
        tag=owner.fields.get("m_TagString") or "Untagged",
        layer=int(owner.fields.get("m_Layer") or 0),
        id=owner.id,
        parent=parent.id if parent else None,
    )


def _component(part: UnityObject) -> Component:
    if part.script:
        return Component(part.kind, part.fields, part.script.name, _execution_order(part.script), id=part.id)
    kind = "Transform" if part.kind == "RectTransform" else part.kind
    return Component(kind, part.fields, id=part.id)


def _execution_order(script: Script) -> int | None:
    meta = script.file.tree.text(f"{script.path}.meta") if script.file else None
    order = re.search(r"^ *executionOrder: *(-?[1-9]\d*)", meta or "", re.M)
    return int(order[1]) if order else None


def _with_what_they_use(tree: Tree, project: str, named: set[str]) -> tuple[str, ...]:
    """A script uses another if it holds the name of that one's file as a word."""
    by_name: dict[str, list[str]] = {}
    for path in tree.paths(f"{project}/Assets"):
        is_for_players = "/Editor/" not in path and "/Tests/" not in path
        if path.endswith(".cs") and is_for_players and not path.startswith(_PACKAGE_FOLDERS):
            by_name.setdefault(PurePosixPath(path).stem, []).append(path)

    waiting = [path for paths in by_name.values() for path in paths if path in named]
    found = set(waiting)
    while waiting:
        words = set(re.findall(r"\w+", tree.text(waiting.pop()) or ""))
        used = {path for word in words & by_name.keys() for path in by_name[word]}
        waiting += used - found
        found |= used
    return tuple(sorted(found))
