"""The JSON report, which `report.schema.json` describes, to and from values."""

import json
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any

from compat_harness import __version__
from compat_harness.diff import Finding, Versions
from compat_harness.errors import UsageError
from compat_harness.reports.files import as_json
from compat_harness.results import Gate, Reason, Report, Result, Verdict

SCHEMA = 1
MAX_BYTES = 256 * 1024 * 1024
_OWN_FIELDS = ("schema", "harness", "interrupted", "headline", "gates", "results")


@dataclass
class _Sharer:
    python: str
    csharp: str | None
    run_id: str | None


@dataclass
class _Answer:
    ready: bool
    baseline: str | None


@dataclass
class _Compared:
    old: Versions
    new: Versions


@dataclass
class _Tested:
    python: dict[str, str]
    csharp: dict[str, str]


@dataclass
class _Fields:
    findings: list[Finding] = field(default_factory=list)


@dataclass(kw_only=True)
class _ReleaseFields(_Fields):
    release: _Answer
    versions: _Compared
    tested_versions: _Tested


def render(report: Report) -> str:
    return as_json(
        {
            "schema": SCHEMA,
            "harness": __version__,
            "interrupted": report.interrupted,
            "headline": report.headline,
        }
        | report.extra
        | {
            "gates": [vars(gate) for gate in report.gates],
            "results": [vars(result) for result in report.results],
        }
    )


def read(path: Path) -> Report:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise UsageError(f"{path} is larger than the limit for a report, {MAX_BYTES // 2**20} MiB.")
        document = json.loads(path.read_bytes())
        if document["schema"] != SCHEMA:
            raise UsageError(f"{path} has report format {document['schema']}.", fix="Upgrade compat-harness.")
        return _checked(
            Report(
                results=[result_from(result) for result in document["results"]],
                interrupted=document.get("interrupted", False),
                gates=[Gate(g["name"], Verdict(g["verdict"]), g["message"]) for g in document.get("gates", [])],
                headline=document.get("headline", []),
                extra={key: value for key, value in document.items() if key not in _OWN_FIELDS},
            )
        )
    except OSError as error:
        raise UsageError(f"Cannot read {path}: {error.strerror}.") from error
    except (AttributeError, KeyError, RecursionError, TypeError, ValueError) as error:
        raise UsageError(f"{path} is not a report of this harness.", fix="Give files that --json wrote.") from error


def result_from(stored: dict[str, Any]) -> Result:
    known = {each.name: stored[each.name] for each in fields(Result) if each.name in stored}
    known["verdict"] = Verdict(known["verdict"])
    known["reason"] = Reason(known["reason"]) if known.get("reason") else None
    return Result(**known)


def _checked(report: Report) -> Report:
    """Raises ValueError if any part that a renderer reads has another form."""
    from pydantic import TypeAdapter

    TypeAdapter(_ReleaseFields if "tested_versions" in report.extra else _Fields).validate_python(report.extra)
    TypeAdapter(list[_Sharer | None]).validate_python([result.shared_with for result in report.results])
    return TypeAdapter(Report).validate_python(asdict(report))
