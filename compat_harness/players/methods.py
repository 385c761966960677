"""Which of the package's methods a check ran, and which changed ones it did not."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

# In a run's folder. If it is there, each player lists in it the methods that it runs.
FOLDER = "methods-ran"


@dataclass(frozen=True)
class ChangedMethod:
    """One entry of `evidence.never_ran`."""

    name: str
    path: str
    # Such as `12-30`.
    lines: str
    # The nearest revision that did not have it as it is now.
    since: str
    # Whether the answer already names it, for an engine API that the player lacks.
    stubbed: bool


@dataclass(frozen=True)
class Method:
    path: str
    lines: str
    # It ran if a player wrote one of these lines.
    marks: tuple[str, ...]
    change: ChangedMethod | None = None


def evidence(methods: Iterable[Method], run_folder: Path) -> dict[str, Any]:
    """`methods_ran` and `never_ran`, for one check. pairs/reach.py joins those of a pair."""
    files = run_folder.glob(f"**/{FOLDER}/*")
    written = {mark for file in files for mark in file.read_text(encoding="utf-8").splitlines()}
    ran: list[Method] = []
    missed: list[Method] = []
    for method in methods:
        (missed if written.isdisjoint(method.marks) else ran).append(method)
    # Two accessors may share a line, which counts only if both ran.
    places_missed = {(method.path, method.lines) for method in missed}
    lines: dict[str, list[str]] = {}
    for method in ran:
        if (method.path, method.lines) not in places_missed:
            lines.setdefault(method.path, []).append(method.lines)
    return {
        "methods_ran": {path: " ".join(dict.fromkeys(spans)) for path, spans in lines.items()},
        "never_ran": [asdict(method.change) for method in missed if method.change],
    }
