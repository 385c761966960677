"""Whose fault is it? Runs the suspect half of a failed pair with the partner that it shipped with."""

from dataclasses import replace
from typing import Protocol

from compat_harness.checks import table
from compat_harness.checks.check import Check
from compat_harness.compatibility.names import GIT_PREFIX, parse_trainer
from compat_harness.formats.logs import diagnosis
from compat_harness.pairs import damage, requirement_edits
from compat_harness.pairs.pair import Pair
from compat_harness.pairs.resolver import Resolver
from compat_harness.pairs.runner import Runner
from compat_harness.results import Party, Reason, Result, Verdict

# The reasons that one half can cause alone.
_SUSPECTS: dict[Reason | None, Party] = {
    Reason.NEVER_CONNECTED: "player",
    Reason.PLAYER_CRASHED: "player",
    Reason.PLAYER_ERROR: "player",
    Reason.PLAYER_STALLED: "player",
    Reason.STOPPED_EARLY: "player",
    Reason.TRAINER_CRASHED: "trainer",
    Reason.NO_UPDATE: "trainer",
    Reason.MODEL_MISSING: "trainer",
    Reason.MODEL_INVALID: "trainer",
}
_EVIDENCE = ("python", "csharp", "player", "verdict", "reason", "message", "run_id")


class RunCheck(Protocol):
    def __call__(self, pair: Pair, check: Check, *, alone: bool = False) -> Result: ...


def attributed(pair: Pair, result: Result, resolver: Resolver, run: RunCheck) -> Result:
    """Adds the blame and its control run to a result, where a control run can show who is at fault."""
    if excused := excused_by_damage(pair, result, resolver):
        return excused
    if not resolver.settings.control:
        return result
    if result.verdict is Verdict.ERROR:
        return _after_an_edit_of_requirements(pair, result, resolver, run)
    suspect = _suspect(result)
    if suspect is None or pair.csharp is None:
        return result
    own_package = resolver.partner_of_trainer(pair.python)
    own_trainer = resolver.partner_of_package(pair.csharp)
    if own_package.canonical == pair.csharp.canonical or own_trainer.canonical == pair.python.canonical:
        return result
    passes, reads = resolver.trainer(pair.python).port_flag, resolver.package(pair.csharp).declared.port_flag.value
    if result.reason is Reason.NEVER_CONNECTED and passes not in (None, reads):
        return _blamed(result, "mix", f"The trainer passes {passes}, and the player reads only {reads}.")

    resolver.progress.note(f"{result.outcome}, for {result.pair}. A control run will show whose fault that is.")
    with_partner = Pair(pair.python, own_package) if suspect == "trainer" else Pair(own_trainer, pair.csharp)
    control = _control_run(with_partner, table.find(result.check), resolver, run)
    result = _with_evidence(result, control)
    # The control run has shown nothing about the other half, which may have failed from damage.
    if excused := damage.excuse(pair, result, ("trainer", "player"), resolver):
        return excused
    if control.verdict is Verdict.PASS:
        return _blamed(result, "mix", f"The {suspect} works with its own partner ({control.pair}).")
    if control.reason is result.reason:
        return _blamed(result, suspect, f"It fails the same way with its own partner ({control.pair}).")
    note = f"The control run ({control.pair}) settled nothing: {control.message}"
    return replace(result, notes=[*result.notes, note])


def excused_by_damage(pair: Pair, result: Result, resolver: Resolver) -> Result | None:
    """A result to replace a failure whose suspect is damaged in the cache."""
    suspect = _suspect(result)
    return damage.excuse(pair, result, (suspect,), resolver) if suspect else None


def _after_an_edit_of_requirements(pair: Pair, result: Result, resolver: Resolver, run: RunCheck) -> Result:
    """A dependency that breaks the trainer is a set-up problem, unless the user's edit of its bounds allowed it."""
    requirement = diagnosis.requirement_behind(result.cause)
    is_from_the_repository = pair.python.is_local or pair.python.ref is not None
    if requirement is None or resolver.repository is None or not is_from_the_repository:
        return result
    commit = requirement_edits.before_the_edit(resolver.repository, pair.python, requirement)
    if commit is None:
        return result
    earlier = Pair(parse_trainer(f"{GIT_PREFIX}{commit[:12]}"), pair.csharp)
    resolver.progress.note(
        f"The bounds on {requirement} were edited. A control run will show whether that is the cause."
    )
    control = run(earlier, table.find(result.check), alone=True)
    result = _with_evidence(result, control)
    if control.verdict is not Verdict.PASS:
        note = f"The revision before the bounds on {requirement} were edited, {commit[:12]}, does not pass either."
        return replace(result, notes=[*result.notes, note])
    fix = f"Restore the bounds on {requirement} that commit {commit[:12]} has."
    result = replace(result, verdict=Verdict.FAIL, reason=Reason.TRAINER_CRASHED, fix=fix)
    return _blamed(result, "trainer", f"It passes at {commit[:12]}, before its bounds on {requirement} were edited.")


def _suspect(result: Result) -> Party | None:
    if result.verdict is not Verdict.FAIL:
        return None
    if result.reason is Reason.STOPPED_EARLY and result.log == result.logs.get("trainer"):
        return "trainer"
    return _SUSPECTS.get(result.reason)


def _control_run(pair: Pair, check: Check, resolver: Resolver, run: RunCheck) -> Result:
    control = run(pair, check, alone=True)
    both_are_releases = pair.python.release and pair.csharp and pair.csharp.release
    if control.stage == "resolve" and both_are_releases and not resolver.provider.needs_source:
        # The partner's tag is missing, and this player can do without the repository.
        outside = Resolver(replace(resolver.settings, player=resolver.provider.argument), None, resolver.progress)
        return Runner(outside).run(pair, check)
    return control


def _with_evidence(result: Result, control: Result) -> Result:
    return replace(result, evidence=result.evidence | {"control": {key: getattr(control, key) for key in _EVIDENCE}})


def _blamed(result: Result, party: str, words: str) -> Result:
    return replace(result, blame=party, notes=[*result.notes, f"At fault: the {party}. {words}"])
