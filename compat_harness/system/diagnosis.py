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


def in_logs(named_logs: dict[str, Path], message: str = "", reason: Reason | None = None) -> Diagnosis | None:
    """`named_logs` has keys such as `trainer` or `player-1`, whose first word is the kind of log."""
    rows = [row for row in _rows() if reason in row.get("only", [reason])]
    hits: dict[int, Path | None] = {}
    for name, path in named_logs.items():
        patterns = [(n, re.compile(row["phrase"])) for n, row in enumerate(rows) if name.split("-")[0] in row["in"]]
        for line in logs.ends(path):
            hits |= {n: path for n, pattern in patterns if n not in hits and pattern.search(line)}
    hits |= {n: None for n, row in enumerate(rows) if "message" in row["in"] and re.search(row["phrase"], message)}
    if not hits:
        return None
    row = rows[min(hits)]
    return Diagnosis(row["cause"], row.get("setup", False), row["why"], row["fix"], row["phrase"], hits[min(hits)])


@cache
def _rows() -> Any:
    return yaml.load(Path(__file__).with_name("diagnoses.yaml").read_bytes(), yaml.CSafeLoader)
