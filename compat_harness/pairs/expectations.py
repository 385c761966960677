"""Applies the config's known breaks. Each holds for its stated reason only, and fails once the break is gone."""

from collections.abc import Sequence
from dataclasses import replace

from compat_harness.checks import table
from compat_harness.compatibility import selection
from compat_harness.results import Reason, Result, Verdict
from compat_harness.settings import ALL_CHECKS
from compat_harness.settings.config_file import KnownBreak


def applied(known_breaks: Sequence[KnownBreak], results: list[Result]) -> list[Result]:
    """`results` are all the checks of one pair. An entry is stale only if none of them shows its break."""

    def still_shows(entry: KnownBreak) -> bool:
        return any(_covers(entry, result) and result.reason is entry.reason for result in results)

    stale = [entry for entry in known_breaks if not still_shows(entry)]
    return [_judged(result, known_breaks, stale) for result in results]


def _covers(entry: KnownBreak, result: Result) -> bool:
    if result.check not in entry.checks and ALL_CHECKS not in entry.checks:
        return False
    # An entry applies only to the checks that can give its reason.
    if entry.reason not in table.find(result.check).reasons:
        return False
    names_trainer = any(selection.matches(selector, result.python, "python") for selector in entry.python)
    names_package = any(selection.matches(selector, result.csharp or "", "csharp") for selector in entry.csharp)
    return names_trainer and names_package


def _judged(result: Result, known_breaks: Sequence[KnownBreak], stale: list[KnownBreak]) -> Result:
    covering = [entry for entry in known_breaks if _covers(entry, result)]
    if result.verdict is Verdict.FAIL and covering:
        if met := next((entry for entry in covering if entry.reason is result.reason), None):
            return replace(result, verdict=Verdict.EXPECTED_FAIL, notes=[*result.notes, f"Expected. {met.why}".strip()])
        expected = " or ".join(dict.fromkeys(entry.reason for entry in covering))
        return replace(result, notes=[*result.notes, f"The config expects {expected} here, not {result.reason}."])
    unmet = next((entry for entry in covering if entry in stale), None)
    if result.verdict is Verdict.PASS and unmet:
        return replace(
            result,
            verdict=Verdict.FAIL,
            reason=Reason.UNEXPECTED_PASS,
            message=f"The pair works, and the config expects {unmet.reason}. {result.message}",
            fix="Remove or narrow that entry under `expect`.",
        )
    return result
