"""The rows of `faults.yaml`."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from functools import cache
from pathlib import Path
from typing import Any, Literal

import yaml

from compat_harness.compatibility.features import Feature
from compat_harness.compatibility.incompatibility import Incompatibility
from compat_harness.compatibility.versions import is_within
from compat_harness.results import Reason

Half = Literal["package", "trainer"]


@dataclass(frozen=True)
class Caveat:
    """A fault in a feature that agents' shapes do not show. The answer names it, and it fails no pair."""

    name: str
    # None while no release mends it.
    mended_in: str | None
    # The feature, as the check that leaves it out calls it.
    leaves_out: str
    message: str
    fix: str
    source: str


@dataclass(frozen=True)
class Sign:
    """The saved settings of a component that bring a fault out."""

    component: str
    # Each of these fields is above its number, and each of `off` is switched off.
    above: dict[str, int]
    off: Sequence[str] = ()


@dataclass(frozen=True)
class Use:
    """What shows that a project uses a fault's feature. One of the first four is enough."""

    component: str | None = None
    # How the name of one of an agent's sensors starts.
    sensor: str | None = None
    # Text in a script that its scenes may run.
    code: str | None = None
    # Keys of a trainer config, with dots, each with the number that it must be above.
    above: dict[str, int] = field(default_factory=dict)
    # Whether only agents with a step limit count.
    step_limit: bool = False


@dataclass(frozen=True)
class Findable:
    """A caveat that a project's files can show, worded for one release."""

    name: str
    message: str
    fix: str
    sign: Sign | None
    use: Use | None


@cache
def of_package(version: str, trainer: str | None = None) -> tuple[Incompatibility, ...]:
    """Those that need the models of certain trainers are given only for such a `trainer`."""
    return tuple(
        Incompatibility(
            name=row["name"],
            check=row["check"],
            reason=Reason(row["reason"]),
            message=_message(row, version),
            fix=_fix(row),
            feature=Feature(row["feature"]),
            source=row["source"],
        )
        for row in _rows_of(version, "package")
        if "leaves_out" not in row
        if "trainers" not in row or (trainer and is_within(trainer, row["trainers"]["since"], row["trainers"]["until"]))
    )


def caveats(version: str, check: str = "echo", half: Half = "package") -> list[Caveat]:
    """Those that this check leaves out for this release."""
    rows = (row for row in _rows_of(version, half) if "leaves_out" in row and row.get("check", "echo") == check)
    return [_caveat(row) for row in rows]


def left_out(check: str, trainer: str, package: str) -> frozenset[str]:
    """What this check leaves out for the known faults of either half."""
    return frozenset(each.leaves_out for each in (*caveats(package, check), *caveats(trainer, check, "trainer")))


def findable(version: str, half: Half = "package") -> list[Findable]:
    return [
        Findable(
            row["name"],
            _message(row, version),
            _fix(row),
            Sign(**row["sign"]) if "sign" in row else None,
            Use(**row["used_if"]) if "used_if" in row else None,
        )
        for row in _rows_of(version, half)
        if "sign" in row or "used_if" in row
    ]


def _message(row: dict[str, Any], version: str) -> str:
    return f"{_half(row).capitalize()} {version} has a known fault. {row['message']}"


def _fix(row: dict[str, Any]) -> str:
    mended = f" {_half(row).capitalize()} {row['mended_in']} mends it." if "mended_in" in row else ""
    return f"{row['fix']}{mended}"


def _half(row: dict[str, Any]) -> str:
    return str(row.get("half", "package"))


def _caveat(row: dict[str, Any]) -> Caveat:
    row = {"mended_in": None} | row
    return Caveat(**{each.name: row[each.name] for each in fields(Caveat)})


def _rows_of(version: str, half: Half) -> list[dict[str, Any]]:
    own = (row for row in _rows() if _half(row) == half)
    return [row for row in own if is_within(version, row["since"], row.get("mended_in"))]


@cache
def _rows() -> list[dict[str, Any]]:
    rows: list[dict[str, Any]] = yaml.load(Path(__file__).with_name("faults.yaml").read_bytes(), yaml.CSafeLoader)
    return rows
