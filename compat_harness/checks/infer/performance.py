"""What came of each play. csharp/Performance.cs writes it."""

import json
from array import array
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from compat_harness.checks.infer.actions import Actions


@dataclass(frozen=True)
class Performance:
    # By step and agent. An agent should get one set of actions on a step, or none.
    actions: dict[tuple[int, int], list[Actions]]
    is_possible: bool = True
    is_imported: bool = True
    # What was thrown, and on which step.
    error: str | None = None
    step: int = 0


def read(folder: Path) -> list[Performance]:
    """In the order of the plays. If the player ended early, so does the list."""
    path = folder / "performances.jsonl"
    lines = path.read_text(encoding="utf-8").split("\n")[:-1] if path.exists() else []
    return [_performance(json.loads(line)) for line in lines]


def _performance(written: dict[str, Any]) -> Performance:
    actions: dict[tuple[int, int], list[Actions]] = {}
    for step, agent, continuous, discrete in written["actions"]:
        # As bytes, since JSON has no NaN.
        values = array("f", bytes.fromhex(continuous)).tolist()
        actions.setdefault((step, agent), []).append(Actions(values, discrete))
    return Performance(
        actions, written["is_possible"], written["is_imported"], written["error"] or None, written["step"]
    )
