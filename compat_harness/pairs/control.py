"""Whose fault is it? Runs the suspect half of a failed pair with the partner that it shipped with."""

from dataclasses import replace

from compat_harness.config.settings import SIMULATED
from compat_harness.pairs.pair import Pair, partner_of_package, partner_of_trainer
from compat_harness.pairs.runner import Runner
from compat_harness.releases import catalog, selection
from compat_harness.results import Reason, Result, Verdict

# Any other reason takes both halves to bring about.
_SUSPECTS = {
    Reason.NEVER_CONNECTED: "player",
    Reason.PLAYER_CRASHED: "player",
    Reason.PLAYER_STALLED: "player",
    Reason.STOPPED_EARLY: "player",
    Reason.TRAINER_CRASHED: "trainer",
    Reason.NO_UPDATE: "trainer",
    Reason.MODEL_MISSING: "trainer",
    Reason.MODEL_INVALID: "trainer",
}


def attributed(result: Result, runner: Runner) -> Result:
    """The result with the blame and its control run as evidence, where a control can tell anything."""
    suspect = _SUSPECTS.get(result.reason) if result.reason and result.verdict is Verdict.FAIL else None
    if suspect is None or not runner.settings.control or runner.settings.player_is_path or result.csharp is None:
        return result
    trainer, package = runner.trainer(result.python), runner.package(result.csharp)
    if _shipped_together(result.python, result.csharp):
        return result
    if result.reason is Reason.NEVER_CONNECTED and trainer.port_flag not in (None, package.port_flag):
        words = f"The trainer passes {trainer.port_flag}, and the player reads only {package.port_flag}."
        return _blamed(result, "mix", words)
    if result.reason is Reason.STOPPED_EARLY and result.log == result.logs.get("trainer"):
        suspect = "trainer"
    if suspect == "trainer":
        pair = Pair(result.python, partner_of_trainer(result.python))
    else:
        pair = Pair(partner_of_package(result.csharp), result.csharp)
    control = _control_run(pair, result.check, runner)
    evidence = {
        key: getattr(control, key) for key in ("python", "csharp", "player", "verdict", "reason", "message", "run_id")
    }
    result = replace(result, evidence=result.evidence | {"control": evidence})
    if control.verdict is Verdict.PASS:
        return _blamed(result, "mix", f"The {suspect} works with its own partner ({control.pair}).")
    if control.reason is result.reason:
        return _blamed(result, suspect, f"It fails the same way with its own partner ({control.pair}).")
    return replace(
        result, notes=[*result.notes, f"The control run ({control.pair}) settled nothing: {control.message}"]
    )


def _control_run(pair: Pair, check: str, runner: Runner) -> Result:
    control = runner.run_or_error(pair, check, alone=True)
    if control.stage == "resolve" and control.player == SIMULATED and catalog.find_trainer(pair.python):
        # The partner's tag is missing, and the simulation can do without the repository.
        return Runner(runner.settings, None, runner.progress).run_or_error(pair, check)
    return control


def _shipped_together(python: str, csharp: str) -> bool:
    return selection.matches(partner_of_trainer(python), csharp, "csharp") or selection.matches(
        partner_of_package(csharp), python, "python"
    )


def _blamed(result: Result, party: str, words: str) -> Result:
    return replace(result, blame=party, notes=[*result.notes, f"At fault: the {party}. {words}"])
