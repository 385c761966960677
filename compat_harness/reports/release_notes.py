"""Markdown for the reader of release notes: what changed and what to do, with no advice for the maintainer."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from compat_harness.compatibility.names import LOCAL
from compat_harness.diff import Comparison, Finding, Versions
from compat_harness.diff.finding import UNBUMPED, UNREAD
from compat_harness.reports import answers, markdown, summary
from compat_harness.reports import findings as findings_report
from compat_harness.results import Reason, Report, Result, Verdict
from compat_harness.system.text import listed, markdown_text

_SURFACES = {
    "requirements": "Requirements",
    "wire": "Communication between trainer and player",
    "model": "Model files",
    "demo": "Demonstration files",
    "cli": "Command line",
    "config": "Trainer config",
    "python-api": "Python API",
    "csharp-api": "C# API",
}
# On these surfaces, `info` findings are protocol details that users never see.
_BETWEEN_HALVES = ("wire", "model")
_MOST_METHODS_NAMED = 8
# How an answer starts to name changed code that did not run.
_CHANGED_CODE = "code that changed since"


def of_release(report: Report) -> str:
    """From the report of `release-check`."""
    comparison = findings_report.comparison_in(report)
    blocks = []
    if not report.extra["release"]["ready"]:
        blocks.append("**Draft: this version did not pass its release check.**")
    blocks += _compatibility(report)
    if report.extra["release"]["baseline"]:
        blocks += _changes(comparison)
    return "\n\n".join(blocks) + "\n"


def changes(comparison: Comparison) -> str:
    return "\n\n".join(_changes(comparison)) + "\n"


def _compatibility(report: Report) -> Iterator[str]:
    versions = report.extra["tested_versions"]
    by_pair: dict[tuple[str, str], list[Result]] = {}
    for result in report.results:
        pair = _version(result.python, versions["python"]), _version(summary.column(result), versions["csharp"])
        by_pair.setdefault(pair, []).append(result)
    yield "## Compatibility"
    yield markdown.grid("Trainer / Unity package", {pair: _works(results) for pair, results in by_pair.items()})
    checks = listed(dict.fromkeys(result.check for result in report.results))
    scope = f"Checked for each pair: {checks or 'nothing'}. An empty cell was not tested."
    # An answer names what its own pair missed. The notes name once what every pair missed.
    found = [
        replace(answer, not_tested=[phrase for phrase in answer.not_tested if not phrase.startswith(_CHANGED_CODE)])
        for answer in answers.of(report.results)
    ]
    yield markdown_text(" ".join([scope, *summary.not_tested(found)]))
    if names := _never_ran(report.results):
        yield markdown_text(f"Changed methods of the package that no check ran: {listed(names, _MOST_METHODS_NAMED)}.")


def _never_ran(results: list[Result]) -> list[str]:
    lists = [each.evidence["never_ran"] for each in results if each.csharp == LOCAL and "never_ran" in each.evidence]
    missed = [method for first in lists[:1] for method in first if all(method in other for other in lists)]
    return list(dict.fromkeys(method["name"] for method in missed))


def _version(name: str, versions: Mapping[str, str]) -> str:
    if name != LOCAL:
        return versions.get(name, name)
    return f"{versions[name]} (this release)" if name in versions else "this release"


def _works(results: list[Result]) -> str:
    failures = [result for result in results if result.verdict in (Verdict.FAIL, Verdict.EXPECTED_FAIL)]
    # A pair that was expected to fail, and passed, works.
    reasons = [str(result.reason) for result in failures if result.reason is not Reason.UNEXPECTED_PASS]
    if reasons:
        return f"no: {', '.join(dict.fromkeys(reasons))}"
    if any(result.verdict in (Verdict.ERROR, Verdict.SKIP) for result in results):
        return "not tested"
    return "yes"


def _changes(comparison: Comparison) -> Iterator[str]:
    # A missing protocol bump only repeats other breaks. It concerns the maintainer, as the tree's own scripts do.
    findings = [each for each in comparison.findings if each.kind != UNBUMPED and each.surface in _SURFACES]
    breaks = [finding for finding in findings if finding.level == "break"]
    others = [finding for finding in findings if finding.level != "break" and _concerns_users(finding)]
    unread = {finding.surface for finding in findings if finding.kind == UNREAD}
    yield "## Breaking changes"
    yield from _by_surface(breaks)
    if not breaks:
        yield "None in what could be read." if unread else "None found."
    if others:
        yield "## Other changes"
        yield from _by_surface(others)
    if unread:
        titles = [title for surface, title in _SURFACES.items() if surface in unread]
        yield "## Not compared"
        yield f"Some of the source could not be read for: {markdown_text('; '.join(titles))}."
    yield markdown_text(f"These notes go from {_named(comparison.old)} to {_named(comparison.new)}.")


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
