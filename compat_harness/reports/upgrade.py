"""Renders what an upgrade breaks. Places that have the same trouble stand under one message."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any, Protocol

from compat_harness.diff.finding import UNREAD, Finding
from compat_harness.system.text import counted, markdown_text, one_line

_INDENT = " " * 21
_HEADINGS = {"break": "What breaks", "warning": "Warnings", "info": "What it needs"}


class UpgradeResult(Protocol):
    @property
    def old(self) -> str | None: ...
    @property
    def new(self) -> str: ...
    @property
    def trainer(self) -> str | None: ...
    @property
    def findings(self) -> Sequence[Finding]: ...
    @property
    def notes(self) -> Sequence[str]: ...


def as_document(answer: UpgradeResult) -> dict[str, Any]:
    return {
        "schema": 1,
        "from": answer.old,
        "to": answer.new,
        "trainer": answer.trainer,
        "findings": [asdict(finding) for finding in answer.findings],
        "notes": list(answer.notes),
    }


def as_text(answer: UpgradeResult) -> str:
    notes = [f"{'note':<21}{one_line(note)}" for note in answer.notes]
    return "\n".join([*listing(answer.findings).splitlines(), *notes, "", _summary(answer)])


def listing(findings: Sequence[Finding]) -> str:
    lines = []
    for finding, places in _grouped(findings).items():
        lines.append(f"{finding.level:<8}{finding.surface:<13}{one_line(finding.message)}")
        lines += [f"{_INDENT}in: {one_line(place)}" for place in places if finding.level != "info"]
        lines += [f"{_INDENT}fix: {one_line(finding.fix)}"] if finding.fix else []
    return "\n".join(lines)


def as_markdown(answer: UpgradeResult) -> str:
    blocks = [f"# Upgrading to ML-Agents package {markdown_text(answer.new)}", markdown_text(_summary(answer))]
    blocks += map(markdown_text, answer.notes)
    for level, heading in _HEADINGS.items():
        lines = []
        for finding, places in _grouped([each for each in answer.findings if each.level == level]).items():
            fix = f" **{markdown_text(finding.fix)}**" if finding.fix else ""
            lines.append(f"- {markdown_text(finding.message)}{fix}")
            lines += [f"  - [ ] {markdown_text(place)}" for place in places if level != "info"]
        blocks += [f"## {heading}", "\n".join(lines)] if lines else []
    return "\n\n".join(blocks) + "\n"


def _grouped(findings: Sequence[Finding]) -> dict[Finding, list[str]]:
    groups: dict[Finding, list[str]] = {}
    for finding in findings:
        groups.setdefault(replace(finding, where=None), []).extend([finding.where] if finding.where else [])
    return groups


def _summary(answer: UpgradeResult) -> str:
    levels = Counter(finding.level for finding in answer.findings)
    text = f"From {answer.old or 'an unknown package'} to {answer.new}: "
    text += f"{counted(levels['break'], 'break')} and {counted(levels['warning'], 'warning')}."
    if any(finding.kind == UNREAD for finding in answer.findings):
        text += " Some parts were unread, so this list may be short."
    return text
