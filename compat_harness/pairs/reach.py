"""What the checks of one pair reached between them.

On the dotnet player, with C# that is not a published release, a result has `evidence.methods_ran`: by file, the
lines of each method that ran, as in `{"Runtime/Agent.cs": "12-30 41-41"}`.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from compat_harness.players.methods import ChangedMethod
from compat_harness.results import Result, Verdict
from compat_harness.system import text

_MOST_NAMED = 5


def reached(evidence: Iterable[Mapping[str, Any]], path: str, line: int) -> bool:
    """Whether a check ran the method at this line. Give it the `evidence` of each result, or of its JSON.

    `path` is as in the tested tree, and lines count from 1. A line outside every method is never reached.
    """
    spans = (span.split("-") for span in _spans(evidence, path))
    return any(int(first) <= line <= int(last) for first, last in spans)


def joined(results: list[Result]) -> list[Result]:
    """Leaves in `evidence.never_ran` only what no check of the pair reached, and has each pass say so."""
    evidence = [result.evidence for result in results]
    listed = {ChangedMethod(**entry): entry for each in evidence for entry in each.get("never_ran", ())}
    missed = [method for method in listed if method.lines not in _spans(evidence, method.path)]
    phrases = _phrases(missed)

    def told(result: Result) -> Result:
        not_tested = [*result.not_tested, *(phrases if result.verdict is Verdict.PASS else ())]
        return replace(
            result,
            evidence=result.evidence | {"never_ran": [listed[method] for method in missed]},
            not_tested=not_tested,
        )

    return [told(result) if "never_ran" in result.evidence else result for result in results]


def _spans(evidence: Iterable[Mapping[str, Any]], path: str) -> set[str]:
    return {span for each in evidence for span in each.get("methods_ran", {}).get(path, "").split()}


def _phrases(missed: list[ChangedMethod]) -> list[str]:
    names: dict[str, dict[str, None]] = {}
    # A working tree's own edits come first.
    for method in sorted(missed, key=lambda method: method.since != "HEAD"):
        if not method.stubbed:
            names.setdefault(method.since, {})[method.name] = None
    return [
        f"code that changed since {since}, and never ran: {text.listed(members, _MOST_NAMED)}"
        for since, members in names.items()
    ]
