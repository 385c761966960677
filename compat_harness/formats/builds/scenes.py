"""Reads the agents out of a build's scenes and prefabs."""

import re
import struct
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from compat_harness.behaviors import Behavior

# A larger file is left unread, and the result says so.
MAX_BYTES = 512 * 1024 * 1024

_SCENE_FILE = re.compile(r"level\d+|(sharedassets\d+|resources|globalgamemanagers)\.assets|data\.unity3d")
_IMAGE_SENSORS = ("CameraSensorComponent", "RenderTextureSensorComponent", "GridSensorComponent")
# References to the GameObject and the script, and the `enabled` flag between them.
_HEAD_BYTES = 28
_REFERENCE_BYTES = 12
# The flags that follow the name, which grew in number from release to release.
_MOST_TRAILING_BYTES = 32


@dataclass
class BuiltScenes:
    unity: str | None = None
    # Their observations are left empty, since sensors decide them as the player runs.
    behaviors: list[Behavior] = field(default_factory=list)
    # False if no image sensor of the package was found. A custom sensor may still send images.
    has_images: bool = False
    unread: list[str] = field(default_factory=list)


def read(data_folder: Path) -> BuiltScenes:
    import UnityPy

    found = BuiltScenes()
    loaded = UnityPy.Environment(path=str(data_folder))
    for path in sorted(file for file in data_folder.iterdir() if _SCENE_FILE.fullmatch(file.name) and file.is_file()):
        if path.stat().st_size > MAX_BYTES:
            found.unread.append(f"{path.name} is larger than the limit, {MAX_BYTES >> 20} MiB, so it was not read.")
        elif not _load(loaded, path):
            found.unread.append(f"{path.name} is cut short or damaged, so it was not read.")
    in_scenes: Counter[Behavior] = Counter()
    in_prefabs: dict[Behavior, None] = {}
    for thing in loaded.objects:
        found.unity = found.unity or thing.assets_file.unity_version
        script = _script_of(thing) if thing.type.name == "MonoBehaviour" else None
        if script in _IMAGE_SENSORS:
            found.has_images = True
        elif script == "BehaviorParameters":
            behavior = behavior_in(thing.get_raw_data())
            if behavior is None:
                found.unread.append(f"Behavior Parameters in {thing.assets_file.name} could not be read.")
            elif thing.assets_file.name.startswith("level"):
                in_scenes[behavior] += 1
            else:
                in_prefabs[behavior] = None
    found.behaviors = [replace(behavior, agents=in_scenes[behavior]) for behavior in {**in_scenes, **in_prefabs}]
    found.unread = list(dict.fromkeys(found.unread))
    return found


def behavior_in(component: bytes) -> Behavior | None:
    """A build keeps no field names, so each of the two layouts is tried against the bytes."""
    for has_action_spec in (True, False):
        try:
            return _behavior(_Fields(component), has_action_spec)
        except (struct.error, ValueError):
            continue
    return None


def _load(loaded: Any, path: Path) -> bool:
    try:
        return hasattr(loaded.load_file(str(path)), "files")
    except Exception:  # UnityPy raises errors of many types for a damaged file.
        return False


def _script_of(thing: Any) -> str | None:
    """None for a component whose script is missing, as Unity allows."""
    try:
        return str(thing.parse_monobehaviour_head().m_Script.deref_parse_as_object().m_ClassName)
    except Exception:  # As above.
        return None


class _Fields:
    """Unity's binary form: little-endian, with every field padded to four bytes."""

    def __init__(self, content: bytes) -> None:
        self._content = content
        self.offset = _HEAD_BYTES

    @property
    def remaining(self) -> int:
        return len(self._content) - self.offset

    def number(self, most: int = 2**31) -> int:
        value: int = struct.unpack_from("<i", self._content, self.offset)[0]
        self.offset += 4
        if not 0 <= value <= most:
            raise ValueError(value)
        return value

    def numbers(self) -> tuple[int, ...]:
        return tuple(self.number() for _ in range(self.number(self.remaining)))

    def text(self) -> str:
        size = self.number(self.remaining - 4)
        text = self._content[self.offset : self.offset + size].decode()
        self.offset += size + -size % 4
        if not text.isprintable():
            raise ValueError(text)
        return text


def _behavior(fields: _Fields, has_action_spec: bool) -> Behavior:
    _own_name, _vector_size, _stacks = fields.text(), fields.number(), fields.number()
    continuous, branches = (fields.number(), fields.numbers()) if has_action_spec else (0, ())
    old_sizes = fields.numbers()
    _descriptions = [fields.text() for _ in range(fields.number(fields.remaining))]
    old_is_continuous = fields.number(1)
    is_upgraded = has_action_spec and fields.number(1)
    if not (is_upgraded or continuous or branches):
        continuous, branches = (sum(old_sizes[:1]), ()) if old_is_continuous else (0, old_sizes)
    fields.offset += _REFERENCE_BYTES  # The model.
    _device, _behavior_type = fields.number(8), fields.number(2)
    name = fields.text()
    if fields.remaining > _MOST_TRAILING_BYTES:
        raise ValueError(fields.remaining)
    return Behavior(name, (), continuous, branches, team=fields.number() if fields.remaining else 0)
