"""Which ONNX operators each version of an inference library imports."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from compat_harness.compatibility import catalog
from compat_harness.compatibility.catalog import PackageRelease
from compat_harness.compatibility.versions import is_within, precedence


@dataclass(frozen=True)
class _Row:
    """A run of versions whose importers take the same operators."""

    first: str
    last: str
    operators: frozenset[str]


def takes(package: PackageRelease, operator: str) -> bool | None:
    """Whether the package's library imports it. None if the versions that were read do not settle that."""
    rows, own = _rows(package.inference_package), precedence(package.inference_version)
    at_or_before = [row for row in rows if precedence(row.first) <= own]
    if at_or_before and operator in at_or_before[-1].operators:
        return True
    at_or_after = [row for row in rows if own <= precedence(row.last)]
    if package.inference_version_known and at_or_before and at_or_after and operator not in at_or_after[0].operators:
        return False
    return None


def first_package_with(*operators: str, after: PackageRelease | None = None) -> PackageRelease | None:
    """The first published package whose library imports them all, of those later than `after`."""
    later = (row for row in catalog.packages() if after is None or precedence(row.version) > precedence(after.version))
    return next((row for row in later if all(takes(row, operator) for operator in operators)), None)


def refuses_others(package: PackageRelease) -> bool:
    """False where the importer only warns of an operator that it lacks, and leaves that step out."""
    return _has_reached(package, "refuses_from")


def keeps_constants(package: PackageRelease) -> bool:
    """False where the importer drops the constants that no step uses, in which a model states its version and sizes."""
    return _has_reached(package, "keeps_constants_from")


def has_source(package: PackageRelease) -> bool:
    return _has_reached(package, "source_from")


def libraries() -> list[str]:
    """By their names in Unity's Package Manager."""
    return list(_table())


def library_of(package: PackageRelease) -> str:
    """Such as `Barracuda 1.0.4`."""
    title = _table()[package.inference_package]["title"]
    return f"{title} {package.inference_version}{'' if package.inference_version_known else ' or later'}"


def _has_reached(package: PackageRelease, key: str) -> bool:
    return is_within(package.inference_version, _table()[package.inference_package].get(key), None)


@cache
def _rows(library: str) -> list[_Row]:
    entry, rows = _table()[library], []
    operators = _rows(entry["continues"])[-1].operators if "continues" in entry else frozenset()
    for row in entry["rows"]:
        operators = operators.union(row["adds"])
        rows.append(_Row(row["first"], row["last"], operators))
    return rows


@cache
def _table() -> Any:
    return yaml.load(Path(__file__).with_name("operators.yaml").read_bytes(), yaml.CSafeLoader)
