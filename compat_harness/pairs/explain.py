"""Fills a result in from an outcome or an error, with the cause and the fix where the logs give them away."""

import shutil
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from compat_harness.checks.check import Outcome, Setup
from compat_harness.errors import BrokenCSharp, HarnessError, SetupError
from compat_harness.pairs import output
from compat_harness.results import Reason, Result, Verdict
from compat_harness.system import diagnosis, logs

# Some trainers end on a misleading ConnectionResetError, so the first exception is the one to show.
_FIRST_EXCEPTION = r"^[\w.]+(Error|Exception)\b"


def from_outcome(blank: Result, setup: Setup, outcome: Outcome) -> Result:
    result = _described(blank, setup, outcome)
    if result.verdict in (Verdict.PASS, Verdict.SKIP):
        return result
    judgement = outcome.judgement
    log = next((path for name, path in outcome.logs.items() if name.split("-")[0] == judgement.party), None)
    shown_by = judgement.shown_by
    if shown_by is None and judgement.reason in (Reason.TRAINER_CRASHED, Reason.RESUME_REFUSED):
        shown_by = _FIRST_EXCEPTION
    known = diagnosis.in_logs(outcome.logs, judgement.message, judgement.reason)
    if known:
        result = replace(result, cause=known.cause, fix=result.fix or known.fix)
    if known and known.setup:
        result = replace(_untested(result), message=f"{known.why} {result.message}", fix=known.fix)
        log, shown_by = known.log or log, known.phrase
    elif judgement.reason is Reason.TRAINER_CRASHED and _died_alone(setup, outcome):
        message = f"{result.message} It had not yet started the player, so its installation or config is at fault."
        fix = result.fix or "Use --deps=release, or remove its environment with `compat-harness cache prune`."
        result = replace(_untested(result), message=message, fix=fix)
    return _with_log(replace(result, stage=blank.check), log, shown_by)


def from_error(blank: Result, error: HarnessError, stage: str, output_folder: Path | None) -> Result:
    """For what went wrong before a check could run. Its log is copied into a run folder, where there can be one."""
    result = replace(blank, message=error.message, fix=error.fix, stage=stage)
    if isinstance(error, BrokenCSharp):
        result = replace(result, verdict=Verdict.FAIL, reason=Reason.CSHARP_BROKEN, blame="player")
    log = error.log
    if log is None or not log.exists():
        return result
    if output_folder:
        # The next attempt replaces the log in the cache. If no copy can be made, that one must do.
        with suppress(OSError, SetupError):
            folder = output.new_run_folder(output_folder)
            log = Path(shutil.copy(log, folder / f"{stage}.log"))
            result = replace(result, run_id=folder.name)
    known = diagnosis.in_logs({"install": log, "editor": log}) if result.verdict is Verdict.ERROR else None
    if known:
        result = replace(result, cause=known.cause, message=f"{known.why} {error.message}", fix=known.fix)
    return _with_log(replace(result, logs={stage: str(log)}), log, known.phrase if known else None)


def _described(blank: Result, setup: Setup, outcome: Outcome) -> Result:
    judgement, hello = outcome.judgement, outcome.wire.hello
    announced = (hello.package or hello.protocol) if hello else None
    notes = [*outcome.notes, *setup.trainer.notes, *setup.environment.notes, *setup.player.notes]
    if setup.package:
        notes += setup.package.notes
    if outcome.passed:
        notes += setup.player.blind_spots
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
        evidence=outcome.evidence,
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


def _untested(result: Result) -> Result:
    return replace(result, verdict=Verdict.ERROR, reason=None)


def _with_log(result: Result, log: Path | None, shown_by: str | None) -> Result:
    if log is None or not log.exists():
        return result
    return replace(result, log=str(log), excerpt=logs.excerpt(log, around=shown_by) or None)
