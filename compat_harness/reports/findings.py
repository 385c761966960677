"""Renders the findings of a comparison."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from itertools import groupby
from typing import Any

from compat_harness.diff import Finding
from compat_harness.system.text import counted, markdown_text, one_line

_SURFACES = {
    "wire": "Communication between trainer and player",
    "model": "Model files",
    "cli": "Command line",
    "config": "Trainer config",
    "python-api": "Python API",
    "csharp-api": "C# API",
}


def as_document(old: str, new: str, findings: Sequence[Finding]) -> dict[str, Any]:
    return {"schema": 1, "old": old, "new": new, "findings": [asdict(finding) for finding in findings]}


def as_text(findings: Sequence[Finding]) -> str:
    lines = []
    for finding in findings:
        lines.append(f"{finding.level:<8}{finding.surface:<11}{one_line(finding.message)}")
        details = {"in": finding.where, "affects": finding.direction, "fix": finding.fix}
        if finding.level != "info":
            lines += [f"{'':<19}{name}: {one_line(text)}" for name, text in details.items() if text]
    return "\n".join([*lines, "", summary(findings)] if lines else [summary(findings)])


def summary(findings: Sequence[Finding]) -> str:
    if not findings:
        return "No change to the contract was found."
    levels = Counter(finding.level for finding in findings)
    breaks, warnings = (counted(levels[level], level) for level in ("break", "warning"))
    text = f"{breaks}, {warnings}, {levels['info']:,} info."
    return f"{text} Some parts were unread, so this list may be short." if _unread(findings) else text


def as_markdown(findings: Sequence[Finding]) -> str:
    """A section for release notes, which leaves out what is merely informative."""
    breaks = [finding for finding in findings if finding.level == "break"]
    blocks = ["## Breaking changes"]
    if not breaks:
        blocks.append("None in what could be read." if _unread(findings) else "None found.")
    by_surface = sorted(breaks, key=lambda finding: list(_SURFACES).index(finding.surface))
    for surface, group in groupby(by_surface, key=lambda finding: finding.surface):
        blocks += [f"### {_SURFACES[surface]}", "\n".join(map(_item, group))]
    doubts = [finding for finding in findings if finding.level == "warning" and finding.kind != "unread"]
    for title, rest in (("To check", doubts), ("Not compared", _unread(findings))):
        if rest:
            blocks += [f"### {title}", "\n".join(map(_item, rest))]
    return "\n\n".join(blocks) + "\n"


def _item(finding: Finding) -> str:
    between_halves = finding.direction and finding.surface in ("wire", "model")
    parts = [finding.message, f"Affects: {finding.direction}." if between_halves else None, finding.fix]
    return f"- {markdown_text(' '.join(filter(None, parts)))}"


def _unread(findings: Sequence[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.kind == "unread"]
