"""What is known of an expression's value, and what operators make of that."""

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from compat_harness.formats.csharp.syntax import short_name


class Role(Enum):
    """The objects that a trace follows."""

    AGENT = auto()
    SENSOR = auto()
    BUFFERS = auto()
    CONTINUOUS = auto()
    DISCRETE = auto()
    # The one array of actions that a method took before there were ActionBuffers.
    ACTIONS = auto()


@dataclass(frozen=True)
class Value:
    # As it was written. Empty if unknown.
    type: str = ""
    # A whole number, a truth value or an enum's number.
    constant: int | None = None
    length: int | None = None
    role: Role | None = None

    @property
    def width(self) -> int | None:
        """How many numbers AddObservation writes for it."""
        if self.element.type == "float":
            return self.length
        width: int | None = _engine()["widths"].get(short_name(self.type))
        return width

    @property
    def element(self) -> "Value":
        found = re.fullmatch(r"(.+)\[,*\]|(?:[\w.]*\.)?I?(?:List|Enumerable|ReadOnlyList)<(.*)>", self.type)
        return Value(found[1] or found[2]) if found else UNKNOWN

    @property
    def is_a_number(self) -> bool:
        return self.type in ("int", "float", *_engine()["numbers"])

    def stored_as(self, declared: str) -> "Value":
        """Its value in a variable of this type, or after a cast."""
        if declared in ("", "var"):
            return self
        keeps_it = declared not in ("float", "double", "decimal")
        return Value(declared, self.constant if keeps_it else None, self.length, self.role)

    def or_else(self, other: "Value") -> "Value":
        if self == other:
            return self
        if self.type == other.type:
            return Value(self.type)
        return Value("float") if self.is_a_number and other.is_a_number else UNKNOWN


UNKNOWN = Value()

_COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_ARITHMETIC: dict[str, Callable[[int, int], int]] = {"+": operator.add, "-": operator.sub, "*": operator.mul}
_DIVISIONS: dict[str, Callable[[int, int], int]] = {"/": operator.floordiv, "%": operator.mod}
_LARGEST_INT = 2**31 - 1


def combined(left: Value, sign: str, right: Value) -> Value:
    one, other = left.constant, right.constant
    if sign in _COMPARISONS:
        return Value("bool", None if one is None or other is None else _COMPARISONS[sign](one, other))
    # C# and Python divide negative numbers differently.
    apply = _ARITHMETIC.get(sign) or (_DIVISIONS.get(sign) if (one or 0) >= 0 and (other or 0) > 0 else None)
    if one is not None and other is not None and apply and abs(apply(one, other)) <= _LARGEST_INT:
        return Value("int", apply(one, other))
    if left.is_a_number and right.is_a_number:
        return Value("int" if left.type == right.type == "int" else "float")
    if left.is_a_number or (left.type == "Quaternion" and sign == "*"):
        return Value(right.type) if sign == "*" else UNKNOWN
    return Value(left.type) if right.is_a_number or left.type == right.type else UNKNOWN


def engine_member(owner: str, name: str) -> Value:
    owner = short_name(owner)
    if owner in _engine()["all_numbers"]:
        return Value("float")
    for members in (_engine()["members"].get(owner, {}), _engine()["members"]["any"]):
        for kind, names in members.items():
            if name in names:
                return Value(owner if kind == "same" else kind)
    return UNKNOWN


@cache
def _engine() -> Any:
    return yaml.load(Path(__file__).with_name("engine.yaml").read_bytes(), yaml.CSafeLoader)
