"""Fills a result in from an outcome or an error, with the cause and the fix where the logs give them away."""

import shutil
from dataclasses import replace
from pathlib import Path

from compat_harness.checks.bench import Outcome
from compat_harness.errors import HarnessError
from compat_harness.results import Reason, Result, Verdict
from compat_harness.system import diagnosis, logs
from compat_harness.trainers.trainer import Trainer

# Some trainers end on a misleading ConnectionResetError, so the first exception is the one to show.
_FIRST_EXCEPTION = r"^[\w.]+(Error|Exception)\b"


def from_outcome(blank: Result, outcome: Outcome, trainer: Trainer) -> Result:
    judgement, hello = outcome.judgement, outcome.hello
    result = replace(
        blank,
        csharp=blank.csharp or (hello.package or hello.protocol if hello else None),
        verdict=judgement.verdict,
        reason=judgement.reason,
        message=judgement.message,
        model=next((str(model.path) for model in outcome.models.values()), None),
        logs={name: str(path) for name, path in outcome.logs.items() if path.exists()},
        evidence=outcome.evidence,
    )
    if judgement.verdict in (Verdict.PASS, Verdict.SKIP):
        return result
    log = next((path for name, path in outcome.logs.items() if name.split("-")[0] == judgement.party), None)
    around = _FIRST_EXCEPTION if judgement.reason in (Reason.TRAINER_CRASHED, Reason.RESUME_REFUSED) else None
    known = diagnosis.in_logs(outcome.logs, judgement.message, judgement.reason)
    if known:
        result = replace(result, cause=known.cause, fix=known.fix)
    if known and known.setup:
        result = replace(result, verdict=Verdict.ERROR, reason=None, message=f"{known.why} {result.message}")
        log, around = known.log or log, known.phrase
    elif (
        judgement.reason is Reason.TRAINER_CRASHED and not outcome.evidence["player_launched"] and not trainer.snapshot
    ):
        # A published trainer that dies before it has met any C# is badly installed, not incompatible.
        message = f"{result.message} It had not yet started the player, so its installation or config is at fault."
        fix = result.fix or "Use --deps=release, or remove its environment with `compat-harness cache prune`."
        result = replace(result, verdict=Verdict.ERROR, reason=None, message=message, fix=fix)
    return _with_log(replace(result, stage=blank.check), log, around)


def from_error(blank: Result, error: HarnessError, stage: str, folder: Path | None) -> Result:
    result = replace(blank, verdict=Verdict.ERROR, message=error.message, fix=error.fix, stage=stage)
    if error.log is None or not error.log.exists():
        return result
    # The next attempt replaces the log in the cache.
    log = Path(shutil.copy(error.log, folder / f"{stage}.log")) if folder else error.log
    known = diagnosis.in_logs({"install": log, "editor": log})
    if known:
        result = replace(result, cause=known.cause, message=f"{known.why} {error.message}", fix=known.fix)
    return _with_log(replace(result, logs={stage: str(log)}), log, known.phrase if known else None)


def _with_log(result: Result, log: Path | None, around: str | None) -> Result:
    if log is None or not log.exists():
        return result
    return replace(result, log=str(log), excerpt=logs.excerpt(log, around=around) or None)
