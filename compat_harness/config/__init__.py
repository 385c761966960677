"""The harness's own config file."""

import datetime
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from compat_harness.pairs.expectations import Expectation
from compat_harness.system import yamlfile

DEFAULT_NAME = "compat.yaml"


@dataclass(frozen=True)
class Block:
    """Every trainer that it selects, with every C# that it selects. An empty side takes its default."""

    python: tuple[str, ...] = ()
    csharp: tuple[str, ...] = ()


@dataclass(frozen=True)
class Config:
    # The fields of `Settings` that the file sets.
    settings: dict[str, Any] = field(default_factory=dict)
    matrix: tuple[Block, ...] = ()
    expect: tuple[Expectation, ...] = ()


def read(path: Path) -> Config:
    from compat_harness.config.schema import validated

    return validated(yamlfile.read(path, as_text=True), path)


def dependency_choice(text: str) -> str:
    choice = text.strip().lower()
    try:
        return choice if choice in ("release", "latest") else datetime.date.fromisoformat(choice).isoformat()
    except ValueError:
        raise ValueError(f"{text!r} should be release, latest or a date such as 2021-03-19") from None
