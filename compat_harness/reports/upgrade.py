"""Renders what an upgrade breaks. Places that have the same trouble stand under one message."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, Protocol

from compat_harness.diff.finding import UNREAD, Finding
from compat_harness.errors import SetupError
from compat_harness.system import platforms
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
    @property
    def patch(self) -> bytes | None: ...


def write_patch(file: Path, answer: UpgradeResult) -> None:
    """As bytes, and with no secret removed: git needs each line as the project has it."""
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(answer.patch or b"")
    except OSError as error:
        raise SetupError(f"Cannot write {file}: {error.strerror}.", fix="Give --patch another file.") from error


def as_document(answer: UpgradeResult) -> dict[str, Any]:
    return {
        "schema": 1,
        "from": answer.old,
        "to": answer.new,
        "trainer": answer.trainer,
        "findings": [asdict(finding) for finding in answer.findings],
        "notes": list(answer.notes),
    }


def as_text(answer: UpgradeResult, patch_file: Path | None = None) -> str:
    notes = [f"{'note':<21}{one_line(note)}" for note in answer.notes]
    if patch_file is None:
        return "\n".join([*listing(answer.findings).splitlines(), *notes, "", _summary(answer)])
    patched = [finding for finding in answer.findings if finding.patched]
    left = [finding for finding in answer.findings if _is_left(finding)]
    needs = [finding for finding in answer.findings if not finding.patched and not _is_left(finding)]
    blocks = [
        f"In the patch:\n{listing(patched)}" if patched else "",
        "\n".join([*listing(needs).splitlines(), *notes]),
    ]
    blocks.append(f"{_summary(answer)}\n{_how_to_apply(answer, patch_file)}")
    blocks.append(f"Left to do by hand:\n{listing(left)}" if left else "Nothing that was found is left to do by hand.")
    return "\n\n".join(filter(None, blocks))


def _is_left(finding: Finding) -> bool:
    return not finding.patched and (finding.level != "info" or finding.kind == "manifest")


def _how_to_apply(answer: UpgradeResult, file: Path) -> str:
    if not answer.patch:
        return f"Nothing could be patched, so {file} is empty."
    text = f"In the project's folder, run: {platforms.current().command_line(['git', 'apply', file.absolute()])}"
    return f"{text}\nFrom then on, give upgrade --from={answer.old} to see what is left." if answer.old else text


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
            lines += [
                f"  - [{'x' if finding.patched else ' '}] {markdown_text(place)}" for place in places if level != "info"
            ]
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
    if answer.patch:
        text += f" The patch mends {sum(each.patched and each.level != 'info' for each in answer.findings)} of them."
    if any(finding.kind == UNREAD for finding in answer.findings):
        text += " Some parts were unread, so this list may be short."
    return text
