"""Markdown for the reader of release notes: what changed and what to do, with no advice for the maintainer."""

from collections.abc import Iterable, Iterator

from compat_harness.diff import Comparison, Finding, Versions
from compat_harness.diff.finding import UNREAD
from compat_harness.system.text import listed, markdown_text

_SURFACES = {
    "requirements": "Requirements",
    "wire": "Communication between trainer and player",
    "model": "Model files",
    "cli": "Command line",
    "config": "Trainer config",
    "python-api": "Python API",
    "csharp-api": "C# API",
}
# On these, mere information is a detail of the protocol that no user meets.
_BETWEEN_HALVES = ("wire", "model")
# This restates other breaks, for the maintainer.
_LEFT_OUT = "unbumped-protocol"


def changes(comparison: Comparison) -> str:
    findings = [finding for finding in comparison.findings if finding.kind != _LEFT_OUT]
    breaks = [finding for finding in findings if finding.level == "break"]
    others = [finding for finding in findings if finding.level != "break" and _concerns_users(finding)]
    unread = {finding.surface for finding in findings if finding.kind == UNREAD}
    blocks = ["## Breaking changes", *_by_surface(breaks)]
    if not breaks:
        blocks.append("None in what could be read." if unread else "None found.")
    if others:
        blocks += ["## Other changes", *_by_surface(others)]
    if unread:
        titles = [title for surface, title in _SURFACES.items() if surface in unread]
        blocks += ["## Not compared", f"Some of the source could not be read for: {markdown_text('; '.join(titles))}."]
    blocks.append(markdown_text(f"These notes compare {_named(comparison.new)} with {_named(comparison.old)}."))
    return "\n\n".join(blocks) + "\n"


def _named(versions: Versions) -> str:
    halves = {"package": versions.package, "trainer": versions.trainer}
    return listed(f"{half} {version}" for half, version in halves.items() if version) or "a revision with no version"


def _concerns_users(finding: Finding) -> bool:
    return bool(finding.action) or (finding.level == "info" and finding.surface not in _BETWEEN_HALVES)


def _by_surface(findings: list[Finding]) -> Iterator[str]:
    for surface, title in _SURFACES.items():
        by_action: dict[str | None, list[Finding]] = {}
        for finding in findings:
            if finding.surface == surface:
                by_action.setdefault(finding.action, []).append(finding)
        if by_action:
            yield f"### {title}"
            yield "\n".join(line for action, group in by_action.items() for line in _items(action, group))


def _items(action: str | None, findings: list[Finding]) -> Iterable[str]:
    """Changes that ask the same of the user stand under one instruction."""
    sentences = [markdown_text(_sentence(finding)) for finding in findings]
    if action is None:
        return [f"- {sentence}" for sentence in sentences]
    instruction = f"**{markdown_text(action)}**"
    if len(sentences) == 1:
        return [f"- {sentences[0]} {instruction}"]
    return [f"- {instruction}", *(f"  - {sentence}" for sentence in sentences)]


def _sentence(finding: Finding) -> str:
    if finding.surface == "wire" and finding.direction:
        return f"{finding.message} Affects: {finding.direction}."
    return finding.message
