"""The scene file that the host loads: game objects, parents first, each with its components."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from compat_harness.players.dotnet.plan import CSHARP

FILE = "scene.json"
HOST_ARGUMENTS = ("--scene-file", FILE)
SCRIPT = "MonoBehaviour"


@dataclass(frozen=True)
class Component:
    kind: str
    # As Unity saves them: under its names, and with every scalar as text.
    fields: dict[str, Any]
    script: str | None = None
    # The execution order that the project gives a script.
    order: int | None = None
    # Whether the host leaves it out when there is no such script.
    optional: bool = False
    # Empty where nothing refers to it.
    id: str = ""


@dataclass(frozen=True)
class GameObject:
    name: str
    components: list[Component] = field(default_factory=list)
    active: bool = True
    tag: str = "Untagged"
    layer: int = 0
    id: str = ""
    parent: str | None = None


def script(name: str, **fields: Any) -> Component:
    return Component(SCRIPT, _as_saved(fields), script=name)


def files(name: str, objects: Iterable[GameObject]) -> dict[str, str]:
    return {FILE: json.dumps({"name": name, "objects": list(objects)}, default=vars)}


def scripts_in(*folders: str) -> tuple[Path, ...]:
    """Our own C# files."""
    return tuple(path for folder in folders for path in sorted((CSHARP / folder).glob("*.cs")))


def _as_saved(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _as_saved(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_as_saved(item) for item in value]
    return str(int(value)) if isinstance(value, int) else str(value)
