"""The `versionDefines` of an .asmdef: symbols that depend on the version of Unity or of a package."""

import re
from collections.abc import Callable
from typing import Any

from compat_harness.compatibility.versions import precedence

_VERSION = r"\d[\w.+-]*"
_RANGE = re.compile(rf"([\[(])({_VERSION})?,({_VERSION})?([\])])")
_UNITY_VERSION = re.compile(r"(\d+)(?:\.(\d+))?(?:\.(\d+))?([abcfpx])?(\d+)?")


def in_range(version: str, expression: str, *, of_unity: bool) -> bool:
    """`1.2` means that or later, `[1.2]` only that, and `[1.2,2)` an interval. Raises ValueError for anything else."""
    order: Callable[[str], Any] = _unity_order if of_unity else _package_order
    if re.fullmatch(_VERSION, expression):
        return bool(order(version) >= order(expression))
    if re.fullmatch(rf"\[{_VERSION}\]", expression):
        return bool(order(version) == order(expression[1:-1]))
    interval = _RANGE.fullmatch(expression)
    if interval is None:
        raise ValueError(expression)
    opening, low, high, closing = interval.groups()
    above = not low or order(version) > order(low) or (opening == "[" and order(version) == order(low))
    below = not high or order(version) < order(high) or (closing == "]" and order(version) == order(high))
    return bool(above and below)


def _package_order(version: str) -> object:
    return precedence(f"{version}.0" if version.isdigit() else version)


def _unity_order(version: str) -> object:
    parts = _UNITY_VERSION.match(version)
    if parts is None:
        raise ValueError(version)
    # The letters sort as the releases do: alpha, beta, final, patch. A release for China counts as final.
    kind = (parts[4] or "f").replace("c", "f")
    return int(parts[1]), int(parts[2] or 0), int(parts[3] or 0), kind, int(parts[5] or 0)
