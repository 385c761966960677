"""The rows of `faults.yaml`."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml

from compat_harness.compatibility.features import Feature
from compat_harness.compatibility.incompatibility import Incompatibility
from compat_harness.compatibility.versions import precedence
from compat_harness.results import Reason


@dataclass(frozen=True)
class Caveat:
    """A fault in a feature whose use we cannot read from anyone's agents. The answer names it, and it fails no pair."""

    name: str
    mended_in: str
    # The feature, as `echo` calls it.
    leaves_out: str
    message: str
    fix: str
    source: str


@cache
def of_package(version: str) -> tuple[Incompatibility, ...]:
    return tuple(
        Incompatibility(
            name=row["name"],
            check=row["check"],
            reason=Reason(row["reason"]),
            message=f"Package {version} has a known fault. {row['message']}",
            fix=f"{row['fix']} Package {row['mended_in']} mends it.",
            feature=Feature(row["feature"]),
            source=row["source"],
        )
        for row in _rows_of(version)
        if "leaves_out" not in row
    )


def caveats(version: str) -> list[Caveat]:
    rows = (row for row in _rows_of(version) if "leaves_out" in row)
    return [Caveat(**{key: value for key, value in row.items() if key != "since"}) for row in rows]


def _rows_of(version: str) -> list[dict[str, str]]:
    return [row for row in _rows() if precedence(row["since"]) <= precedence(version) < precedence(row["mended_in"])]


@cache
def _rows() -> list[dict[str, str]]:
    rows: list[dict[str, str]] = yaml.load(Path(__file__).with_name("faults.yaml").read_bytes(), yaml.CSafeLoader)
    return rows
