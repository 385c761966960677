"""Unity's text format: one YAML document for each object of a scene or prefab.

Every scalar stays text. A YAML loader would take an action size such as `02000000`, which is hex for
little-endian integers, as octal.
"""

import re
from dataclasses import dataclass
from typing import Any

import yaml

from compat_harness.errors import SetupError

MAX_CHARACTERS = 128 * 1024 * 1024
MAX_DEPTH = 64
_HEADER = re.compile(r"^--- !u!\d+ &(-?\d+)( stripped)? *$", re.M)
_SCENERY = re.compile(
    r"\s*(\w*(Collider|Collider2D|Settings)|(Mesh|SkinnedMesh|Sprite|Line|Trail|ParticleSystem|Tilemap)\w*"
    r"|Light\w*|Animator|Audio\w+|Material|Terrain|LODGroup|ReflectionProbe):"
)
# A transform's numbers, the Editor's own fields, and the overrides of those numbers.
_PLACEMENT = re.compile(
    r"^  m_(Local(Position|Rotation|Scale|EulerAnglesHint)|Icon|PrefabAsset): \{[^{}\n]*\}\n"
    r"|^  m_(ObjectHideFlags|RootOrder|ConstrainProportionsScale|NavMeshLayer|StaticEditorFlags): \d+\n"
    r"|^    - target: \{[^{}]*\}\n +propertyPath: m_(Local\w+\.[xyzw]|RootOrder)\n +value: .*\n +objectReference: .*\n",
    re.M,
)


class UnreadableFile(SetupError):
    """A file that is not in Unity's text format."""


@dataclass(frozen=True)
class Document:
    file_id: str
    kind: str
    fields: dict[str, Any]
    # A stripped document only gives a number to an object inside a prefab instance.
    stripped: bool


def parse(text: str | None, path: str, *, in_outline: bool = False) -> list[Document]:
    """`in_outline` leaves out what bears on no agent, such as positions and renderers, and is far quicker."""
    if text is None:
        raise UnreadableFile(f"{path} is absent.")
    if len(text) > MAX_CHARACTERS:
        raise UnreadableFile(f"{path} is larger than the limit, {MAX_CHARACTERS // 2**20} MiB.")
    if text.startswith("version https://git-lfs"):
        raise UnreadableFile(f"{path} is only a Git LFS pointer.", fix="Run `git lfs pull`.")
    preamble, *parts = _HEADER.split(text)
    if not parts and not preamble.startswith("%YAML"):
        raise UnreadableFile(
            f"{path} is not in Unity's text format.",
            fix="In Unity, set Project Settings > Editor > Asset Serialization to Force Text.",
        )
    documents = []
    for file_id, stripped, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        if in_outline and _SCENERY.match(body):
            continue
        try:
            kind, fields = _kind_and_fields(_PLACEMENT.sub("", body) if in_outline else body)
        except (yaml.YAMLError, ValueError) as error:
            problem = getattr(error, "problem", None) or error
            raise UnreadableFile(f"{path} is damaged at the object &{file_id}: {problem}.") from error
        documents.append(Document(file_id, kind, fields, bool(stripped)))
    return documents


def _kind_and_fields(body: str) -> tuple[str, dict[str, Any]]:
    content = _load(body)
    if not isinstance(content, dict) or len(content) != 1:
        raise ValueError("expected one type name with its fields")
    [(kind, fields)] = content.items()
    return kind, fields if isinstance(fields, dict) else {}


def _load(body: str) -> Any:
    """Build the value from the parser's events. That bounds its depth, and is quicker than a loader."""
    open_items: list[list[Any]] = [[]]
    for event in yaml.parse(body, yaml.CBaseLoader):
        if isinstance(event, yaml.ScalarEvent):
            open_items[-1].append(event.value)
        elif isinstance(event, yaml.CollectionStartEvent):
            if len(open_items) > MAX_DEPTH:
                raise ValueError(f"nested deeper than the limit, {MAX_DEPTH} levels")
            open_items.append([])
        elif isinstance(event, yaml.SequenceEndEvent):
            items = open_items.pop()
            open_items[-1].append(items)
        elif isinstance(event, yaml.MappingEndEvent):
            items = open_items.pop()
            open_items[-1].append(dict(zip(map(str, items[::2]), items[1::2], strict=True)))
        elif isinstance(event, yaml.AliasEvent):
            raise ValueError("Unity writes no aliases")
    return open_items[0][0] if open_items[0] else None
