"""The harness's own config file."""

import datetime
from dataclasses import dataclass, field
from typing import Any

from compat_harness.results import Reason
from compat_harness.settings import ALL_CHECKS

DEFAULT_NAME = "compat.yaml"


@dataclass(frozen=True)
class Block:
    """Every trainer that it selects, with every C# that it selects. An empty side takes its default."""

    python: tuple[str, ...] = ()
    csharp: tuple[str, ...] = ()


@dataclass(frozen=True)
class KnownBreak:
    """An entry under `expect`: these pairs fail these checks, for this reason."""

    python: tuple[str, ...]
    csharp: tuple[str, ...]
    reason: Reason
    why: str = ""
    checks: tuple[str, ...] = (ALL_CHECKS,)


@dataclass(frozen=True)
class Config:
    # The fields of `Settings` that the file sets.
    settings: dict[str, Any] = field(default_factory=dict)
    matrix: tuple[Block, ...] = ()
    expect: tuple[KnownBreak, ...] = ()


def dependency_choice(text: str) -> str:
    choice = text.strip().lower()
    try:
        return choice if choice in ("release", "latest") else datetime.date.fromisoformat(choice).isoformat()
    except ValueError:
        raise ValueError(f"{text!r} should be release, latest or a date such as 2021-03-19") from None
