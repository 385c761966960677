"""The rows of `faults.yaml`."""

from functools import cache
from pathlib import Path

import yaml

from compat_harness.compatibility.features import Feature
from compat_harness.compatibility.incompatibility import Incompatibility
from compat_harness.compatibility.versions import precedence
from compat_harness.results import Reason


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
        for row in _rows()
        if precedence(row["since"]) <= precedence(version) < precedence(row["mended_in"])
    )


@cache
def _rows() -> list[dict[str, str]]:
    rows: list[dict[str, str]] = yaml.load(Path(__file__).with_name("faults.yaml").read_bytes(), yaml.CSafeLoader)
    return rows
