"""Applies one override of a prefab instance, such as `m_DetectableTags.Array.data[1]`, to an object's fields."""

import copy
import re
from typing import Any

from compat_harness.formats.scenes import values

MAX_ARRAY_SIZE = 100_000
MAX_STEPS = 64
_SIZE = "Array.size"
_ELEMENT = re.compile(r"Array\.data\[([0-9]{1,9})\]")
_STEP = re.compile(r"Array\.size|Array\.data\[[0-9]+\]|[^.]+")


def apply(fields: dict[str, Any], path: str, value: str, reference: dict[str, str] | None) -> None:
    """Raises ValueError for an override that makes no sense."""
    steps = _STEP.findall(path)
    if not steps or len(steps) > MAX_STEPS or steps[0].startswith("Array."):
        raise ValueError(path)
    _changed(fields, steps, value, reference)


def is_old_style(path: str) -> bool:
    """Whether a path has a lowerCamelCase name. ML-Agents renamed such fields, and overrides keep the old names."""
    names = path.split(".Array.")[0].split(".")
    return any(name[:1].islower() and not name.startswith("m_") for name in names)


def _changed(old: Any, steps: list[str], value: str, reference: dict[str, str] | None) -> Any:
    if not steps:
        held_a_reference = isinstance(old, dict)
        return reference if reference or held_a_reference else value
    step, *rest = steps
    if step.startswith("Array."):
        return _changed_array(old, step, rest, value, reference)
    fields = values.mapping(old)
    if not rest and not value and step in fields and fields[step] is None:
        fields[step] = reference
        return fields
    # The key moves to the end, so that it wins over an old name for the same field.
    fields[step] = _changed(fields.pop(step, None), rest, value, reference)
    return fields


def _changed_array(old: Any, step: str, rest: list[str], value: str, reference: dict[str, str] | None) -> Any:
    numbers = values.unpacked(old) if isinstance(old, str) else None
    elements = values.items(old) if numbers is None else [str(number) for number in numbers]
    if step == _SIZE:
        size = int(value)
        if not 0 <= size <= MAX_ARRAY_SIZE:
            raise ValueError(value)
        # Unity fills a longer array with copies of its last element.
        filler = elements[-1] if elements else ""
        elements = elements[:size] + [copy.deepcopy(filler) for _ in range(size - len(elements))]
    elif element := _ELEMENT.fullmatch(step):
        # Overrides of elements stay in the file after the array shrinks, and Unity ignores them.
        index = int(element[1])
        if index < len(elements):
            elements[index] = _changed(elements[index], rest, value, reference)
    if numbers is None:
        return elements
    return values.packed([int(element or 0) for element in elements])
