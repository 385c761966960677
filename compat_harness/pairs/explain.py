"""Fills a result in from an outcome or an error, with the cause and the fix where the logs give them away."""

import shutil
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from compat_harness.compatibility.features import Usage
from compat_harness.errors import BrokenCSharp, HarnessError, SetupError
from compat_harness.formats.logs import diagnosis
from compat_harness.pairs import output
from compat_harness.players import methods, own_behaviors
from compat_harness.results import Reason, Result, Verdict
from compat_harness.session.setup import Outcome, Setup
from compat_harness.settings import Settings
from compat_harness.system import limits, logs
from compat_harness.trainers import mending

# Some trainers end on a misleading ConnectionResetError, so the first exception is the one to show.
_FIRST_EXCEPTION = r"^[\w.]+(Error|Exception)\b"


def from_outcome(blank: Result, setup: Setup, outcome: Outcome) -> Result:
    result = _described(blank, setup, outcome)
    if result.verdict in (Verdict.PASS, Verdict.SKIP):
        return result
    judgement = outcome.judgement
    result = _with_evidence(replace(result, stage=blank.check), outcome)
    if judgement.cause:
        return replace(result, cause=judgement.cause)
    # A failure that the tap saw is never put down to set-up.
    may_be_setup = judgement.could_be_the_machine or (result.verdict is Verdict.ERROR and not judgement.on_the_wire)
    if may_be_setup and limits.is_full(setup.folder):
        why, fix = "The disk that holds --output is full.", "Free some space, or choose another disk with --output."
        return _untested(result, "disk-full", why, fix)
    existing, trainer_log = setup.trainer.existing, outcome.logs.get("trainer")
    if may_be_setup and existing and trainer_log and (problem := mending.named_in(trainer_log, existing)):
        return _untested(result, problem.cause, problem.why, problem.fix)
    known = diagnosis.in_logs(outcome.logs, judgement.message, judgement.reason, setup=may_be_setup)
    if known and known.setup:
        result = _untested(result, known.cause, known.why, known.fix_under(setup.settings.deps))
        return _with_log(result, known.log, known.phrase)
    if known:
        result = replace(result, cause=known.cause, fix=result.fix or known.fix)
    if judgement.reason is Reason.TRAINER_CRASHED and _died_alone(setup, outcome):
        why = "The trainer had not yet started the player, so its installation or config is at fault."
        return _untested(result, result.cause, why, result.fix or _mend_the_installation(setup))
    return result


def from_reading(blank: Result, outcome: Outcome) -> Result:
    """For a check that ran nothing, and so has no logs."""
    judgement = outcome.judgement
    return replace(
        blank,
        verdict=judgement.verdict,
        reason=judgement.reason,
        message=judgement.message,
        stage=None if outcome.passed else blank.check,
        cause=judgement.cause,
        fix=judgement.fix,
        evidence=outcome.evidence,
        not_tested=list(outcome.not_tested),
    )


def from_error(blank: Result, error: HarnessError, stage: str, output_folder: Path | None) -> Result:
    """For what went wrong before a check could run. Its log is copied into a run folder, where there can be one."""
    result = replace(blank, message=error.message, fix=error.fix, stage=stage)
    if isinstance(error, BrokenCSharp):
        result = replace(result, verdict=Verdict.FAIL, reason=Reason.CSHARP_BROKEN, blame="player")
    log = error.log
    if log is None or not log.exists():
        return result
    if output_folder:
        # The next attempt replaces the log in the cache. If it cannot be copied, the result names that one.
        with suppress(OSError, SetupError):
            folder = output.new_run_folder(output_folder)
            log = Path(shutil.copy(log, folder / f"{stage}.log"))
            result = replace(result, run_id=folder.name)
    known = diagnosis.in_logs({error.log_kind: log}) if result.verdict is Verdict.ERROR else None
    if known:
        result = replace(result, cause=known.cause, message=f"{known.why} {error.message}", fix=known.fix)
    return _with_log(replace(result, logs={stage: str(log)}), log, known.phrase if known else None)


def _described(blank: Result, setup: Setup, outcome: Outcome) -> Result:
    judgement, hello = outcome.judgement, outcome.wire.hello
    announced = (hello.package or hello.protocol) if hello else None
    notes = [*outcome.notes, *setup.trainer.notes, *setup.environment.notes, *setup.player.notes]
    if setup.package:
        notes += setup.package.notes
    not_tested = [*outcome.not_tested, *setup.player.blind_spots]
    if setup.package and setup.player.behaviors:
        not_tested[:0] = own_behaviors.not_tested(setup.package, setup.settings, setup.player.behaviors)
    used = Usage.of([*outcome.wire.behaviors, *setup.player.behaviors]).used
    agents = {"features": sorted(feature.value for feature in used), "unread_agents": list(setup.player.unread_agents)}
    reach = methods.evidence(setup.player.methods, setup.folder) if setup.player.methods else {}
    return replace(
        blank,
        csharp=blank.csharp or announced,
        verdict=judgement.verdict,
        reason=judgement.reason,
        message=judgement.message,
        fix=judgement.fix,
        run_id=setup.run_id,
        model=next((str(model.path) for model in outcome.models.values()), None),
        notes=list(dict.fromkeys(notes)),
        logs={name: str(path) for name, path in outcome.logs.items() if path.exists()},
        evidence=outcome.evidence | {key: value for key, value in agents.items() if value} | reach,
        not_tested=not_tested if outcome.passed else [],
        commits=_commits(setup),
        installed=setup.environment.installed,
    )


def _commits(setup: Setup) -> dict[str, str]:
    commits = {}
    if setup.trainer.snapshot and setup.trainer.snapshot.commit:
        commits["python"] = setup.trainer.snapshot.commit
    if setup.package and setup.package.tree and setup.package.tree.commit:
        commits["csharp"] = setup.package.tree.commit
    return commits


def _died_alone(setup: Setup, outcome: Outcome) -> bool:
    """A trainer that is not under development, and dies before it has met any C#, is badly installed."""
    return setup.trainer.snapshot is None and not outcome.evidence.get("player_launched", True)


def _mend_the_installation(setup: Setup) -> str:
    if not setup.trainer.published:
        return "Mend the environment, or what --with adds to it. The log has the first error."
    if setup.settings.deps != Settings.deps:
        return "Use --deps=release."
    return "Remove its environment with `compat-harness cache prune`, and run again."


def _untested(result: Result, cause: str | None, why: str, fix: str) -> Result:
    return replace(result, verdict=Verdict.ERROR, reason=None, message=f"{why} {result.message}", cause=cause, fix=fix)


def _with_evidence(result: Result, outcome: Outcome) -> Result:
    """The excerpt is the log's line that shows the cause, else the messages that do, else the log's end."""
    judgement = outcome.judgement
    own_logs = [path for name, path in outcome.logs.items() if name.split("-")[0] == judgement.party and path.exists()]
    shown_by = judgement.shown_by
    if shown_by is None and judgement.reason in (Reason.TRAINER_CRASHED, Reason.RESUME_REFUSED):
        shown_by = _FIRST_EXCEPTION
    for log in own_logs:
        if shown_by and (entry := logs.entry(log, shown_by)):
            return replace(result, log=str(log), excerpt=entry)
    result = _with_log(result, next(iter(own_logs), None), None)
    return replace(result, excerpt=judgement.on_the_wire or result.excerpt)


def _with_log(result: Result, log: Path | None, around: str | None) -> Result:
    if log is None or not log.exists():
        return result
    return replace(result, log=str(log), excerpt=logs.excerpt(log, around=around) or None)
