"""Typed reads of Unity's fields, whose scalars are all text."""

import re
import struct
from functools import lru_cache
from typing import Any


def field(fields: Any, *names: str) -> Any:
    """The value under one of these names, whatever its letter case and with or without `m_`.

    Fields were renamed between releases. Where a stale name stands beside the one in use, the last one wins.
    """
    found = mapping(fields)
    key = _key(tuple(found), names)
    return None if key is None else found[key]


@lru_cache(maxsize=4096)
def _key(keys: tuple[str, ...], names: tuple[str, ...]) -> str | None:
    """A scene has thousands of objects with the same keys."""
    wanted = {name.lower() for name in names}
    return next((key for key in reversed(keys) if key.lower().removeprefix("m_") in wanted), None)


def mapping(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def text(fields: Any, *names: str) -> str:
    value = field(fields, *names)
    return value if isinstance(value, str) else ""


def number(fields: Any, *names: str, default: int = 0) -> int:
    value = text(fields, *names)
    return int(value) if is_integer(value) else default


def is_integer(value: Any) -> bool:
    return isinstance(value, str) and bool(re.fullmatch(r"-?[0-9]{1,20}", value))


def unpacked(digits: str) -> list[int] | None:
    """Unity writes an array of integers as one run of hex digits. None for any other text."""
    if len(digits) % 8 or not re.fullmatch("[0-9a-fA-F]*", digits):
        return None
    return [value for (value,) in struct.iter_unpack("<i", bytes.fromhex(digits))]


def packed(numbers: list[int]) -> str:
    return b"".join((value % 2**32).to_bytes(4, "little") for value in numbers).hex()


def integers(fields: Any, name: str) -> tuple[int, ...] | None:
    """An array of integers, or None when the field holds something else."""
    value = field(fields, name) or ""
    if isinstance(value, list):
        return tuple(map(int, value)) if all(map(is_integer, value)) else None
    numbers = unpacked(value) if isinstance(value, str) else None
    return None if numbers is None else tuple(numbers)
