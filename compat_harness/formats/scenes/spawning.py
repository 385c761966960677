"""The prefabs with agents that a scene's scripts may create while the game runs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

from compat_harness.formats.scenes import agents, values
from compat_harness.formats.scenes.assets import Asset
from compat_harness.formats.scenes.loader import SceneLoader
from compat_harness.formats.scenes.scene import Scene, UnityObject

_GUID = re.compile(r"guid: *(\w{32})")
_STRING = re.compile(r'"([^"\n]+)"')
# A larger `.asset` is a mesh, a font or a terrain, and no list of prefabs.
_MAX_ASSET_BYTES = 256 * 1024


@dataclass(frozen=True)
class Spawned:
    path: str
    scene: Scene
    # False if every script that could create it is switched off.
    is_in_use: bool


def prefabs_with_agents(scene: Scene, loader: SceneLoader) -> list[Spawned]:
    """Those that a script holds, itself or through an asset, or loads by name. A prefab may spawn further ones."""
    found: dict[str, Spawned] = {}
    waiting = [(scene, True)]
    while waiting:
        part, is_in_use = waiting.pop()
        for owner in part.game_objects():
            is_on = is_in_use and part.is_active(owner)
            for script in (each for each in part.components(owner) if each.script):
                for guid, asset in _prefabs_of(script, loader):
                    known = found.get(asset.path)
                    if (known is None or is_on > known.is_in_use) and may_lead_to_agents(asset, loader):
                        found[asset.path] = Spawned(asset.path, loader.prefab(guid), is_on)
                        waiting.append((found[asset.path].scene, is_on))
    return [each for each in found.values() if any(map(agents.is_behavior_parameters, each.scene.objects.values()))]


def may_lead_to_agents(start: Asset, loader: SceneLoader) -> bool:
    """A search of the text, which is far quicker than parsing it. A file that is not text may hold anything."""
    waiting, seen = [start], {start}
    while waiting:
        asset = waiting.pop()
        if asset not in loader.leads:
            loader.leads[asset] = _leads(asset, loader)
        further = loader.leads[asset]
        if further is None:
            return True
        waiting += further - seen
        seen |= further
    return False


def _leads(asset: Asset, loader: SceneLoader) -> set[Asset] | None:
    """The prefabs and assets that a file refers to. None if it may hold an agent itself."""
    text = asset.text() or ""
    if not text.startswith("%YAML"):
        return set() if asset.path.endswith(".asset") else None
    if "m_BehaviorName" in text:
        return None
    guids = set(_GUID.findall(text))
    found = {each for guid in guids if (each := loader.assets.find(guid, ".prefab") or _small_asset(guid, loader))}
    for guid in guids if loader.resources else ():
        if script := loader.assets.find(guid, ".cs"):
            found |= {prefab for _, prefab in _loaded_by(script.text() or "", loader)}
    return found


def _prefabs_of(script: UnityObject, loader: SceneLoader) -> Iterator[tuple[str, Asset]]:
    for held in dict.fromkeys(_assets_held(script.fields)):
        listing = _small_asset(held, loader)
        for guid in _GUID.findall(listing.text() or "") if listing else [held]:
            if prefab := loader.assets.find(guid, ".prefab"):
                yield guid, prefab
    for source in loader.code.lineage(script.script) if loader.resources else ():
        yield from _loaded_by(source.text, loader)


def _loaded_by(code: str, loader: SceneLoader) -> Iterator[tuple[str, Asset]]:
    names = {PurePosixPath(text).name for text in _STRING.findall(code)} if "Resources." in code else set()
    return ((guid, asset) for guid, asset in loader.resources.items() if PurePosixPath(asset.path).stem in names)


def _small_asset(guid: str, loader: SceneLoader) -> Asset | None:
    asset = loader.assets.find(guid, ".asset")
    return asset if asset and asset.tree.size(asset.path) <= _MAX_ASSET_BYTES else None


def _assets_held(value: Any) -> Iterator[str]:
    """The GUIDs of the assets that a script's own fields refer to."""
    fields = values.mapping(value)
    if isinstance(fields.get("guid"), str):
        yield fields["guid"]
    inner = [item for key, item in fields.items() if key not in ("m_Script", "m_Model")]
    for item in inner + values.items(value):
        yield from _assets_held(item)
