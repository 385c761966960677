"""Lets what `infer` saw outrank what `load` read, and has the answer say why `infer` did not run."""

from dataclasses import replace

from compat_harness.checks import infer, load
from compat_harness.compatibility import operators
from compat_harness.packages import library
from compat_harness.pairs.pair import Pair
from compat_harness.pairs.resolver import Resolver
from compat_harness.results import Reason, Result, Verdict


def applied(pair: Pair, results: list[Result], resolver: Resolver) -> list[Result]:
    ran = next((result for result in results if result.check == infer.CHECK.name), None)
    if ran is None:
        is_missed = pair.csharp and infer.CHECK in resolver.checks
        return [_saying_why(result, pair, resolver) for result in results] if is_missed else results
    if "library" not in ran.evidence:
        return results
    results = [_outranked(result, ran) if result.check == load.CHECK.name else result for result in results]
    return [replace(each, not_tested=[one for one in each.not_tested if one != load.RUNNING]) for each in results]


def _saying_why(result: Result, pair: Pair, resolver: Resolver) -> Result:
    if load.RUNNING not in result.not_tested or pair.csharp is None:
        return result
    package = resolver.package_to_run(pair.csharp)
    state = "is not on this machine (--check=infer downloads it)"
    if not operators.has_source(package.as_declared):
        state = "comes without its source"
    why = f"{load.RUNNING}, since {library.wanted_by(package)} {state}"
    return replace(result, not_tested=[why if phrase == load.RUNNING else phrase for phrase in result.not_tested])


def _outranked(loaded: Result, ran: Result) -> Result:
    """Only the models that `train` made count here, since `load` saw no others."""
    seen = ran.evidence["of_train"]
    evidence = loaded.evidence | {"load": "run by the infer check"}
    if seen == Reason.MODEL_UNLOADABLE and ran.reason is Reason.MODEL_UNLOADABLE and loaded.verdict is not Verdict.FAIL:
        refusal = replace(loaded, verdict=Verdict.FAIL, reason=ran.reason, stage=loaded.check, evidence=evidence)
        return replace(refusal, message=ran.message, cause=ran.cause, fix=ran.fix, not_tested=[])
    if seen == Verdict.PASS and loaded.is_trouble and "load" in loaded.evidence:
        message = f"The package ran the model on {ran.evidence['library']}."
        notes = [*loaded.notes, f"Without running it, the verdict would be: {loaded.message}"]
        accepted = replace(loaded, verdict=Verdict.PASS, reason=None, stage=None, cause=None, fix=None, excerpt=None)
        return replace(accepted, message=message, notes=notes, evidence=evidence)
    return loaded
