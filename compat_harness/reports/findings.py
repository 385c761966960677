"""Renders the findings of a comparison for the terminal, for programs and for CI."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, fields
from itertools import groupby
from typing import Any, get_args

from compat_harness.diff import Comparison, Finding, Surface, Versions
from compat_harness.diff.finding import UNREAD
from compat_harness.results import Report, Verdict
from compat_harness.system.text import counted, one_line, printable

_LEVEL_WIDTH = 8
_SURFACE_WIDTH = 13


def as_document(old: str, new: str, comparison: Comparison) -> dict[str, Any]:
    return {"schema": 1, "old": old, "new": new} | as_fields(comparison)


def as_fields(comparison: Comparison) -> dict[str, Any]:
    return {
        "versions": {"old": asdict(comparison.old), "new": asdict(comparison.new)},
        "findings": [asdict(finding) for finding in comparison.findings],
    }


def comparison_in(report: Report) -> Comparison:
    """The inverse of `as_fields`."""
    old, new = (report.extra["versions"][age] for age in ("old", "new"))
    return Comparison(Versions(old["package"], old["trainer"]), Versions(new["package"], new["trainer"]), _in(report))


def noteworthy(report: Report) -> list[Finding]:
    """The breaks and warnings that a report holds beside its results."""
    return [finding for finding in _in(report) if finding.level != "info"]


def _in(report: Report) -> list[Finding]:
    """Fields that a later release has added are left out."""
    known = {field.name for field in fields(Finding)}
    stored = report.extra.get("findings", ())
    return [Finding(**{name: value for name, value in each.items() if name in known}) for each in stored]


def as_text(findings: Sequence[Finding]) -> str:
    return f"{listing(findings)}\n\n{summary(findings)}" if findings else summary(findings)


def listing(findings: Sequence[Finding]) -> str:
    """Neighbours that have the same details share them."""
    lines = []
    for details, group in groupby(findings, key=_details):
        for finding in group:
            lines.append(
                f"{finding.level:<{_LEVEL_WIDTH}}{finding.surface:<{_SURFACE_WIDTH}}{one_line(finding.message)}"
            )
        lines += [" " * (_LEVEL_WIDTH + _SURFACE_WIDTH) + detail for detail in details]
    return "\n".join(lines)


def summary(findings: Sequence[Finding]) -> str:
    if not findings:
        return "No change to the contract was found."
    levels = Counter(finding.level for finding in findings)
    text = f"{counted(levels['break'], 'break')}, {counted(levels['warning'], 'warning')}, {levels['info']:,} info."
    if any(finding.kind == UNREAD for finding in findings):
        text += " Some parts were unread, so this list may be short."
    return text


def as_junit(findings: Sequence[Finding]) -> str:
    """A failure for each break, a skip for each unread part, and a pass for each surface that has neither."""
    from compat_harness.reports import junit

    cases = []
    for surface in dict.fromkeys([*get_args(Surface), *(finding.surface for finding in findings)]):
        own = [finding for finding in findings if finding.surface == surface]
        troubles = [finding for finding in own if finding.level == "break" or finding.kind == UNREAD]
        for finding in troubles:
            verdict = Verdict.FAIL if finding.level == "break" else Verdict.SKIP
            name = one_line(finding.message)
            cases.append(junit.case(f"diff.{surface}", name, verdict, finding.kind, listing([finding])))
        if not troubles:
            cases.append(junit.case(f"diff.{surface}", f"no break in {surface}", Verdict.PASS, "", listing(own)))
    return junit.document(cases)


def _details(finding: Finding) -> list[str]:
    if finding.level == "info":
        return []
    details = {"in": finding.where, "affects": finding.direction, "fix": finding.fix}
    # Runs of spaces may matter in a path or a command.
    return [f"{name}: {printable(text).replace(chr(10), ' ')}" for name, text in details.items() if text]
