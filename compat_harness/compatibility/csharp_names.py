"""Reads `csharp_names.yaml`. A name is `Type` or `Type.Member`."""

from functools import cache
from pathlib import Path
from typing import Any

import yaml


def with_same_purpose(name: str) -> list[str]:
    """The other names that this one has had, the latest first."""
    groups = (group for group in _document()["same_purpose"] if name in group)
    return [other for group in groups for other in reversed(group) if other != name]


def is_a_member(name: str) -> bool:
    """Whether some package has had a member of this name, which another took the place of."""
    return any(each.endswith(f".{name}") for group in _document()["same_purpose"] for each in group)


def taking_image_axes() -> dict[str, list[str]]:
    return dict(_document()["takes_image_axes"])


def successor_of_overload(signature: str) -> str | None:
    return _document()["overloads"].get(signature)  # type: ignore[no-any-return]


def added_argument(name: str) -> str | None:
    return _document()["added_arguments"].get(name)  # type: ignore[no-any-return]


def advice_for(name: str) -> str | None:
    return _document()["advice"].get(name)  # type: ignore[no-any-return]


def have_same_effect(one: str, other: str) -> bool:
    return one == other or any({one, other} <= set(group) for group in _document()["same_effect"])


def extensions_merged_in() -> str:
    return str(_document()["extensions_merged_in"])


def sdk_examples() -> list[str]:
    return list(_document()["sdk_examples"])


@cache
def _document() -> Any:
    return yaml.load(Path(__file__).with_suffix(".yaml").read_bytes(), yaml.CSafeLoader)
