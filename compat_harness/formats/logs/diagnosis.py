"""Recognises known causes in logs. The knowledge is all in `diagnoses.yaml`."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from compat_harness.results import Reason
from compat_harness.system import logs


@dataclass(frozen=True)
class Diagnosis:
    cause: str
    setup: bool
    why: str
    fix: str
    phrase: str
    log: Path | None
    # The dependency that is too new, too old or missing.
    requirement: str | None = None

    def fix_under(self, deps: str) -> str:
        """The fix for a run with this `--deps`. The dependencies of the release's own day mend any such cause."""
        if self.requirement and deps != "release":
            return f"Use --deps=release. {self.fix}"
        return self.fix


def in_logs(
    named_logs: dict[str, Path], message: str = "", reason: Reason | None = None, *, setup: bool = True
) -> Diagnosis | None:
    """`named_logs` has keys such as `trainer` or `player-1`, whose first word is the kind of log.

    Without `setup`, causes that would mean "could not test" are not looked for.
    """
    rows = [row for row in _rows() if reason in row.get("only", [reason]) and (setup or not row.get("setup"))]
    rows = [row for row in rows if re.search(row.get("when", ""), message)]
    # The rows that matched, by position, each with the log that it matched in.
    matched: dict[int, Path | None] = {}
    for position, row in enumerate(rows):
        if "message" in row["in"] and re.search(row["phrase"], message):
            matched[position] = None
    for name, path in named_logs.items():
        kind = name.split("-")[0]
        patterns = {position: re.compile(row["phrase"]) for position, row in enumerate(rows) if kind in row["in"]}
        for line in logs.ends(path):
            for position, pattern in patterns.items():
                if pattern.search(line):
                    matched.setdefault(position, path)
    if not matched:
        return None
    row, log = rows[min(matched)], matched[min(matched)]
    return Diagnosis(
        row["cause"], row.get("setup", False), row["why"], row["fix"], row["phrase"], log, row.get("requirement")
    )


def requirement_behind(cause: str | None) -> str | None:
    return next((row.get("requirement") for row in _rows() if row["cause"] == cause), None)


@cache
def _rows() -> Any:
    return yaml.load(Path(__file__).with_name("diagnoses.yaml").read_bytes(), yaml.CSafeLoader)
