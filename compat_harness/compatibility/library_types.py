"""Reads `library_types.yaml`."""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import yaml

from compat_harness.compatibility.versions import is_within


@dataclass(frozen=True)
class Library:
    name: str
    since: str
    assembly_guid: str
    model: str
    types: list[str]
    model_members: list[str] = field(default_factory=list)
    converters: list[str] = field(default_factory=list)


def of_package(version: str) -> Library:
    return next(row for row in reversed(_rows()) if is_within(version, row.since, None))


@cache
def _rows() -> list[Library]:
    return [Library(**row) for row in yaml.load(Path(__file__).with_suffix(".yaml").read_bytes(), yaml.CSafeLoader)]
