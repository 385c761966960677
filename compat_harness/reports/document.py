"""The JSON report, which `schema.py` describes, to and from values."""

import json
from dataclasses import fields
from pathlib import Path
from typing import Any

from compat_harness import __version__
from compat_harness.errors import UsageError
from compat_harness.reports import answers
from compat_harness.reports.files import as_json
from compat_harness.results import Gate, Reason, Report, Result, Verdict

SCHEMA = 1
MAX_BYTES = 256 * 1024 * 1024
_OWN_FIELDS = ("schema", "harness", "interrupted", "headline", "gates", "answers", "results")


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
            "answers": [vars(answer) for answer in answers.of(report.results)],
            "results": [vars(result) for result in report.results],
        }
    )


def read(path: Path) -> Report:
    document = _loaded(path)
    _check(path, document)
    return Report(
        results=[result_from(result) for result in document["results"]],
        interrupted=document.get("interrupted", False),
        gates=[Gate(g["name"], Verdict(g["verdict"]), g["message"]) for g in document.get("gates", [])],
        headline=document.get("headline", []),
        extra={key: value for key, value in document.items() if key not in _OWN_FIELDS},
    )


def result_from(stored: dict[str, Any]) -> Result:
    known = {each.name: stored[each.name] for each in fields(Result) if each.name in stored}
    known["verdict"] = Verdict(known["verdict"])
    known["reason"] = Reason(known["reason"]) if known.get("reason") else None
    return Result(**known)


def _loaded(path: Path) -> dict[str, Any]:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise UsageError(f"{path} is larger than the limit for a report, {MAX_BYTES // 2**20} MiB.")
        document = json.loads(path.read_bytes())
    except OSError as error:
        raise UsageError(f"Cannot read {path}: {error.strerror}.") from error
    except (RecursionError, ValueError) as error:
        raise _not_a_report(path, "It is not whole JSON.") from error
    if not isinstance(document, dict) or "schema" not in document:
        raise _not_a_report(path, "It has no `schema`.")
    return document


def _check(path: Path, document: dict[str, Any]) -> None:
    from pydantic import ValidationError

    from compat_harness.reports.schema import Document

    if document["schema"] != SCHEMA:
        raise UsageError(f"{path} has report format {document['schema']}.", fix="Upgrade compat-harness.")
    if "results" not in document:
        raise UsageError(f"{path} holds no results of runs.", fix="Give reports of run, matrix or release-check.")
    try:
        Document.model_validate(document)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"])) or "the top"
        raise _not_a_report(path, f"At {place}: {first['msg']}.") from error


def _not_a_report(path: Path, why: str) -> UsageError:
    return UsageError(f"{path} is not a report of this harness. {why}", fix="Give files that --json wrote.")
