"""Known breaks. Each holds for its stated reason only, and fails once the break is gone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from compat_harness.releases import selection
from compat_harness.results import CHECKS, Reason, Result, Verdict

_TRAINING = ("train", "load", "resume")
# A check that could not have found a break says nothing about whether it is still there.
_FOUND_ONLY_BY = {
    Reason.NO_UPDATE: _TRAINING,
    Reason.MODEL_MISSING: _TRAINING,
    Reason.MODEL_INVALID: _TRAINING,
    Reason.MODEL_UNLOADABLE: ("load",),
    Reason.RESUME_REFUSED: ("resume",),
    Reason.WEIGHTS_DROPPED: ("resume",),
}


@dataclass(frozen=True)
class Expectation:
    python: tuple[str, ...]
    csharp: tuple[str, ...]
    reason: Reason
    why: str = ""
    checks: tuple[str, ...] = CHECKS

    def covers(self, result: Result) -> bool:
        return (
            result.check in self.checks
            and result.check in _FOUND_ONLY_BY.get(self.reason, CHECKS)
            and any(selection.matches(selector, result.python, "python") for selector in self.python)
            and any(selection.matches(selector, result.csharp or "", "csharp") for selector in self.csharp)
        )


def applied(expectations: Sequence[Expectation], results: list[Result]) -> list[Result]:
    """`results` are all the checks of one pair. An entry is stale only if none of them shows its break."""
    stale = [e for e in expectations if not any(e.covers(r) and r.reason is e.reason for r in results)]
    return [_judged(result, [e for e in expectations if e.covers(result)], stale) for result in results]


def _judged(result: Result, covering: list[Expectation], stale: list[Expectation]) -> Result:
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
