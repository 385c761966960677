"""Answers the warnings of `diff` that ask for a run, where the gate has made that run itself."""

from collections.abc import Iterator
from dataclasses import replace

from compat_harness.compatibility.names import LOCAL, parse_package, parse_trainer
from compat_harness.diff.finding import EITHER_WAY, NEW_TRAINER, OLD_TRAINER, PAYLOAD, SETTLE, Finding
from compat_harness.pairs import reach
from compat_harness.pairs.pair import partner_of_package
from compat_harness.results import Result, Verdict
from compat_harness.system.text import listed

# The player that the warnings name. On it the gate runs every check that they do.
_PLAYER = "dotnet"
_REVIEW = "Review it by other means."


def settled(findings: list[Finding], baseline: str, results: list[Result]) -> Iterator[Finding]:
    """Leaves out a warning whose changed code ran in a pair that passed. The others say why they stand."""
    package = parse_package(baseline)
    old_trainer = _of_pair(results, partner_of_package(package).canonical, LOCAL)
    new_trainer = _of_pair(results, LOCAL, package.canonical)
    by_direction = {OLD_TRAINER: [old_trainer], NEW_TRAINER: [new_trainer], EITHER_WAY: [old_trainer, new_trainer]}
    for finding in findings:
        pairs = by_direction.get(finding.direction or "", [])
        if not (finding.fix or "").startswith(SETTLE) or not pairs or not all(pairs):
            yield finding
        elif doubt := next(filter(None, (_doubt(finding, pair) for pair in pairs)), None):
            yield replace(finding, fix=doubt)


def _of_pair(results: list[Result], trainer: str, package: str) -> list[Result]:
    """Empty unless the pair ran as the warnings ask."""
    found = [
        result
        for result in results
        if result.player == _PLAYER
        and parse_trainer(result.python).canonical == trainer
        and parse_package(result.csharp or "").canonical == package
    ]
    return [] if any(result.verdict in (Verdict.ERROR, Verdict.SKIP) for result in found) else found


def _doubt(finding: Finding, results: list[Result]) -> str | None:
    """What the results of one pair leave open."""
    if any(result.verdict is not Verdict.PASS for result in results):
        return "The gate ran this pair, and it did not pass. See its results."
    evidence = [result.evidence for result in results]
    passed = "The gate ran this pair and it passed, but"
    if finding.kind == PAYLOAD:
        is_carried = any(finding.channel in each.get("side_channels", ()) for each in evidence)
        return None if is_carried else f"{passed} no check carried this channel's values. {_REVIEW}"
    path = finding.where or ""
    if not finding.lines or not path.endswith(".cs"):
        return f"{passed} nothing shows that it reached this change: only C# methods are recorded. {_REVIEW}"
    missed = [line for line in finding.lines if line is None or not reach.reached(evidence, path, line)]
    places = dict.fromkeys(f"line {line}" if line else "what was removed" for line in missed)
    return f"{passed} no check is known to have reached {listed(places)}. {_REVIEW}" if missed else None
