"""The conditions for a release that depend on what was run."""

from collections.abc import Iterator

from compat_harness.compatibility.names import LOCAL, parse_trainer
from compat_harness.diff import Finding
from compat_harness.diff.finding import PAYLOAD
from compat_harness.errors import SetupError
from compat_harness.pairs.resolver import Resolver
from compat_harness.players.player import ReleaseEvidence
from compat_harness.results import Gate, Report, Result, Verdict
from compat_harness.settings import AUTO
from compat_harness.system.text import counted, listed

_MOST_RESULTS_NAMED = 4


def wheels(resolver: Resolver) -> Gate:
    """A run shows that a module is missing only if it imports that module."""
    name = "wheels are whole"
    try:
        snapshot = resolver.trainer(parse_trainer(LOCAL)).snapshot
    except SetupError as error:
        return Gate(name, Verdict.ERROR, " ".join(filter(None, [error.message, error.fix])))
    assert snapshot
    if snapshot.unshipped:
        fix = "Give each folder an __init__.py, and see that `packages` in setup.py includes it."
        return Gate(name, Verdict.FAIL, f"The wheels would lack {listed(snapshot.unshipped)}. {fix}")
    return Gate(name, Verdict.PASS, f"The wheels of {listed(snapshot.distributions)} hold every module of the source.")


def payloads(findings: list[Finding], tested: Report) -> Iterator[Gate]:
    """Reading cannot tell whether a changed side channel still works, so a run must show it."""
    name = "changed payloads arrive"
    doubtful = [each for each in findings if each.kind == PAYLOAD and each.level == "warning"]
    if not doubtful:
        return
    passes = [result for result in _of_own_pair(tested) if result.verdict is Verdict.PASS]
    carried = {channel for result in passes for channel in result.evidence.get("side_channels", ())}
    if uncleared := [each.message for each in doubtful if each.channel not in carried]:
        why = "Only a pass of the echo check, with --player=dotnet, can show that its values still arrive."
        yield Gate(name, Verdict.FAIL, " ".join([*uncleared, why]))
    else:
        channels = listed(dict.fromkeys(str(each.channel) for each in doubtful))
        yield Gate(name, Verdict.PASS, f"The code of {channels} changed, and a run showed that values still arrive.")


def own_pair(tested: Report) -> Iterator[Gate]:
    """`expect` may excuse an old partner or one check, but the tree's own halves must pass something."""
    verdicts = {result.verdict for result in _of_own_pair(tested)}
    if Verdict.EXPECTED_FAIL in verdicts and Verdict.PASS not in verdicts:
        message = "This tree's trainer and C# pass no check together, and `expect` cannot excuse that."
        yield Gate("own pair works", Verdict.FAIL, message)


def _of_own_pair(tested: Report) -> list[Result]:
    return [result for result in tested.results if result.python == result.csharp == LOCAL]


def coverage(tested: Report) -> Gate:
    name = "all tested"
    untested = [f"{r.check} of {r.pair}" for r in tested.results if r.verdict in (Verdict.SKIP, Verdict.ERROR)]
    if tested.interrupted:
        untested.append("all that the interruption cut off")
    if untested:
        return Gate(name, Verdict.ERROR, f"Untested means no: {listed(untested, _MOST_RESULTS_NAMED)}.")
    return Gate(name, Verdict.PASS, f"{counted(len(tested.results), 'result')}, none skipped.")


def evidence(resolver: Resolver, *, allow_simulated: bool) -> Gate:
    """Whether the gate accepts this player's results. Its provider states the terms."""
    provider = resolver.provider
    terms = provider.release_evidence
    accepted = {
        ReleaseEvidence.ALWAYS: True,
        ReleaseEvidence.IF_NAMED: resolver.settings.player != AUTO,
        ReleaseEvidence.IF_ALLOWED: allow_simulated,
        ReleaseEvidence.NEVER: False,
    }
    if not accepted[terms]:
        message = f"The {provider.kind} player counts only {terms.value}. Use --player=unity or --player=dotnet."
        return Gate("real evidence", Verdict.ERROR, message)
    if terms is ReleaseEvidence.ALWAYS:
        return Gate("real evidence", Verdict.PASS, f"The results are from the {provider.kind} player.")
    message = f"The {provider.kind} player was accepted: it counts {terms.value}. No Unity Editor was used."
    return Gate("accepted evidence", Verdict.PASS, message)
