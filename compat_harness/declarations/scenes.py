"""The behaviours that a Unity scene declares, read from its prefabs.

Unity's YAML is read with patterns. A YAML loader would take an action size such as `02000000`,
which is hex for little-endian integers, as octal.
"""

import re
import struct
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from compat_harness.behaviors import BALL, BALL_NAME, Behavior
from compat_harness.errors import SetupError, UsageError
from compat_harness.releases import catalog
from compat_harness.source import places
from compat_harness.source.trees import Tree

MAX_PREFAB_DEPTH = 16
_INSTANCE = re.compile(r"m_(?:Source|Parent)Prefab: \{fileID: \d+, guid: (\w+)")


@dataclass(frozen=True)
class _Block:
    """One object of a scene or prefab."""

    id: str
    text: str

    def value(self, key: str) -> str | None:
        """Keys changed case between releases, and a stale one may stand before the one in use."""
        found = re.findall(rf"^ +(?:m_)?{key}: *(.*?) *$", self.text, re.I | re.M)
        return found[-1] if found else None

    def number(self, key: str, default: int = 0) -> int:
        value = self.value(key) or ""
        return int(value) if value.isdecimal() else default

    def numbers(self, key: str) -> tuple[int, ...]:
        digits = self.value(key) or ""
        if not re.fullmatch("([0-9a-fA-F]{8})*", digits):
            raise SetupError(f"Cannot read `{key}: {digits}` in a prefab.")
        return tuple(number for (number,) in struct.iter_unpack("<i", bytes.fromhex(digits)))

    def reference(self, key: str) -> str | None:
        match = re.search(r"fileID: (-?\d+)", self.value(key) or "")
        return match[1] if match else None


def find(tree: Tree, scene: str) -> str:
    """A scene's path in the repository, from its name or from its path in the project."""
    project = places.first_present(tree, places.PROJECTS) or places.PROJECTS[0]
    known = [path for path in tree.paths(f"{project}/Assets") if path.endswith(".unity")]
    wanted = "/" + scene.replace("\\", "/").lower().removesuffix(".unity") + ".unity"
    matches = [path for path in known if f"/{path}".lower().endswith(wanted)]
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise UsageError(f"Several scenes are called {scene}: {', '.join(matches)}.", fix="Give its path.")
    nearest = catalog.nearest_names(scene, [PurePosixPath(path).stem for path in known])
    raise UsageError(f"{tree.label} has no scene {scene}.", fix=f"Did you mean {nearest}?" if nearest else None)


def ball(tree: Tree) -> tuple[Behavior, ...]:
    """3DBall from its prefab alone, which is far quicker than following the scene."""
    paths = tree.paths(
        *(f"{p}/Assets/ML-Agents/Examples/{BALL_NAME}/Prefabs/{BALL_NAME}.prefab" for p in places.PROJECTS)
    )
    found = _declared(tree.text(paths[0]) or "") if paths else []
    return _usable([replace(behavior, agents=BALL.agents) for behavior in found[:1]], paths[0]) if found else ()


def behaviors(tree: Tree, scene: str) -> tuple[Behavior, ...]:
    metas = [path for path in tree.paths(scene.split("/")[0]) if path.endswith(".prefab.meta")]
    guids = {path: re.search(r"guid: (\w+)", tree.text(path) or "") for path in metas}
    prefabs = {guid[1]: path.removesuffix(".meta") for path, guid in guids.items() if guid}
    counted: dict[str, Counter[Behavior]] = {}

    def count(path: str, depth: int) -> Counter[Behavior]:
        if depth > MAX_PREFAB_DEPTH:
            raise SetupError(f"The prefabs of {scene} nest deeper than {MAX_PREFAB_DEPTH} levels.")
        if path not in counted:
            text = tree.text(path) or ""
            nested = (count(prefabs[guid], depth + 1) for guid in _INSTANCE.findall(text) if guid in prefabs)
            counted[path] = sum(nested, Counter(_declared(text)))
        return counted[path]

    merged: dict[tuple[str, int], Behavior] = {}
    for behavior, agents in count(scene, 0).items():
        first = merged.get((behavior.name, behavior.team), replace(behavior, agents=0))
        merged[behavior.name, behavior.team] = replace(first, agents=first.agents + agents)
    return _usable(list(merged.values()), scene)


def _usable(found: list[Behavior], path: str) -> tuple[Behavior, ...]:
    if not found or not all(b.observations and (b.continuous or b.discrete) for b in found):
        raise SetupError(
            f"{path} leaves its observations or actions to C# code, which the simulated player cannot read.",
            fix="List them under `behaviors` in the config, or use a real player.",
        )
    return tuple(found)


def _declared(text: str) -> list[Behavior]:
    parts = re.split(r"^--- !u!\d+ &(-?\d+).*$", text, flags=re.M)
    blocks = [_Block(block_id, body) for block_id, body in zip(parts[1::2], parts[2::2], strict=True)]
    owners = {block.id: block.reference("GameObject") for block in blocks}
    parents = {owners[block.id]: owners.get(father) for block in blocks if (father := block.reference("Father"))}
    agents = {owners[block.id]: block for block in blocks if block.value("BehaviorName")}
    components: dict[str | None, list[_Block]] = {owner: [] for owner in agents}
    for block in blocks:
        owner, visited = owners[block.id], set()
        while owner not in agents and owner in parents and owner not in visited:
            visited.add(owner)
            owner = parents[owner]
        if owner in agents:
            components[owner].append(block)
    return [_behavior(parameters, components[owner]) for owner, parameters in agents.items()]


def _behavior(parameters: _Block, components: list[_Block]) -> Behavior:
    continuous, discrete = parameters.number("NumContinuousActions"), parameters.numbers("BranchSizes")
    if not continuous and not discrete:
        sizes = parameters.numbers("VectorActionSize")
        continuous, discrete = (sum(sizes[:1]), ()) if parameters.number("VectorActionSpaceType") else (0, sizes)
    vector = parameters.number("VectorObservationSize") * parameters.number("NumStackedVectorObservations", 1)
    sensors = [shape for block in components if (shape := _sensor(block))]

    def largest(*keys: str) -> int:
        return max(block.number(key) for block in components for key in keys)

    return Behavior(
        name=(parameters.value("BehaviorName") or "").strip("'\""),
        observations=(*sensors, *([(vector,)] if vector else [])),
        continuous=continuous,
        discrete=discrete,
        team=parameters.number("TeamId"),
        decision_period=largest("DecisionPeriod", "NumberOfActionsBetweenDecisions") or 1,
        max_steps=largest("MaxStep"),
    )


def _sensor(block: _Block) -> tuple[int, ...] | None:
    if block.value("SensorName") is None:
        return None
    stacks = block.number("ObservationStacks", 1)
    listed = re.search(r"detectableTags:.*((?:\n +- .*)*)", block.text, re.I)
    tags = listed[1].count("\n") if listed else 0
    if block.value("Camera") and block.number("Width"):
        return block.number("Height"), block.number("Width"), (1 if block.number("Grayscale") else 3) * stacks
    if block.value("RaysPerDirection"):
        return ((tags + 2) * (2 * block.number("RaysPerDirection") + 1) * stacks,)
    if grid := re.fullmatch(r"\{x: (\d+), y: \d+, z: (\d+)\}", block.value("GridSize") or ""):
        return int(grid[1]), int(grid[2]), max(1, tags) * stacks
    if block.number("ObservableSize"):
        return block.number("MaxNumObservables"), block.number("ObservableSize")
    return (block.number("ObservationSize") * stacks,) if block.number("ObservationSize") else None
