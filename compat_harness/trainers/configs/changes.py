"""The record of how the config that ran differs from the one that was written."""

from dataclasses import dataclass
from typing import Any, Literal

import yaml

from compat_harness.system.text import listed

Kind = Literal["dropped", "moved", "added", "shortened"]


@dataclass(frozen=True)
class Change:
    kind: Kind
    # The behaviour's section, or None for a key at the top of the file.
    section: str | None
    key: str
    # Why it was dropped, where it was moved to, or its new value.
    detail: str


def shown(value: Any) -> str:
    """A value as it is written in YAML, on one line."""
    return yaml.safe_dump([value], default_flow_style=True, width=float("inf")).strip()[1:-1]


def sentences(changes: list[Change], file: str) -> list[str]:
    """One for each kind of change. Every key is named, once however many sections have it."""
    details: dict[Kind, dict[str, list[str]]] = {"dropped": {}, "moved": {}, "added": {}, "shortened": {}}
    for change in changes:
        known = details[change.kind].setdefault(change.key, [])
        if change.detail not in known:
            known.append(change.detail)

    def each(kind: Kind, form: str) -> str:
        parts = [form.format(key, " or ".join(values)) for key, values in details[kind].items()]
        return listed(parts, most=len(parts))

    by_reason: dict[str, list[str]] = {}
    for key, reasons in details["dropped"].items():
        by_reason.setdefault(reasons[0], []).append(key)
    lists = {
        f"Dropped from {file}": "; ".join(f"{', '.join(names)} ({why})" for why, names in by_reason.items()),
        f"Moved in {file}": each("moved", "{} to {}"),
        f"Added to {file}": each("added", "{}: {}"),
        "Shortened for this run": each("shortened", "{} to {}"),
    }
    return [f"{heading}: {text}." for heading, text in lists.items() if text]
