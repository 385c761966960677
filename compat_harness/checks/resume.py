"""The `resume` check: a checkpoint of another trainer must continue under this one, weights and all."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from compat_harness.behaviors import BALL
from compat_harness.checks import train
from compat_harness.checks.check import Check, Option
from compat_harness.checks.config import weights
from compat_harness.compatibility import catalog, training_faults
from compat_harness.packages import package
from compat_harness.players.simulated.provider import player_for
from compat_harness.results import Judgement, Reason, Verdict, failed, passed, unproven
from compat_harness.session.imports import TRAINER_IMPORTS
from compat_harness.session.setup import Outcome, Setup
from compat_harness.system import logs
from compat_harness.trainers import configs
from compat_harness.trainers.artifacts import Artifacts
from compat_harness.trainers.trainer import Trainer

_MISFITS = (Reason.HANDSHAKE_REFUSED, Reason.NEVER_CONNECTED, Reason.ACTIONS_IGNORED, Reason.ACTIONS_MISCOUNTED)
_LOADING = "Resuming|Loading [Mm]odel"
_NOT_LOADED = (
    "could not be (found|loaded)|Previous data from this run|Restoring from checkpoint failed|"
    r"in (_load_model|_load_graph|initialize_or_load|restore)$"
)


def write_checkpoint(setup: Setup) -> Outcome:
    """Trains the earlier trainer. If it does not fit the player, its own partner is simulated instead."""
    outcome = train.run(setup, log_prefix="before-")
    if outcome.judgement.reason not in _MISFITS or setup.trainer.snapshot:
        return outcome
    Artifacts(setup.folder).clear()
    partner = package.catalogued(catalog.partner_of_trainer(setup.trainer.release))
    player = player_for(partner, setup.player.behaviors or tuple(outcome.wire.behaviors) or (BALL,))
    outcome = train.run(replace(setup, player=player, package=partner), log_prefix="before-")
    return replace(outcome, evidence=outcome.evidence | {"checkpoint_player": f"simulated {partner.name}"})


def run(setup: Setup) -> Outcome:
    """Continue in the folder where `write_checkpoint` ran, as a user who upgrades does."""
    earlier, before = setup.settings.resume_from, setup.earlier
    assert earlier is not None and before is not None
    earlier_logs = {f"before-{name}": path for name, path in before.logs.items()}
    if before.judgement.verdict is not Verdict.PASS:
        message = f"Trainer {earlier} wrote no checkpoint to resume from. {before.judgement.message}"
        return replace(before, judgement=unproven(message, before.judgement.party))
    artifacts = Artifacts(setup.folder)
    # Move the first trainer's files aside, so that they do not count for the second.
    for path in [*artifacts.timer_files(), *(model.path for model in before.models.values())]:
        path.rename(path.with_name(f"{path.name}.before"))
    step = max(before.evidence["steps"].values())
    after = train.run(setup, already_trained=step)
    sections = configs.read(setup.folder / train.CONFIG_FILE).every_section().values()
    judgement = _judged(after, earlier, step, any(section.get("self_play") is not None for section in sections))
    written_with = before.evidence.get("checkpoint_player", "the same")
    return replace(
        after,
        judgement=with_a_fix_that_fits(judgement, setup.trainer, earlier, after.logs["trainer"]),
        evidence=after.evidence | {"resumed_from": earlier, "resumed_at_step": step, "checkpoint_player": written_with},
        logs=after.logs | earlier_logs,
    )


def _judged(after: Outcome, earlier: str, step: int, has_self_play: bool) -> Judgement:
    log, judgement = after.logs["trainer"], after.judgement
    if dropped := weights.dropped(log, f"{earlier}'s checkpoint"):
        return dropped
    if judgement.reason is Reason.TRAINER_CRASHED and logs.first_match(log, f"{_LOADING}|{_NOT_LOADED}"):
        message = f"The trainer could not continue from the checkpoint of {earlier}."
        return failed(Reason.RESUME_REFUSED, message, fix=weights.START_AGAIN)
    if judgement.verdict is not Verdict.PASS:
        return judgement
    if began_again(log, after.evidence, has_self_play):
        message = f"The trainer ignored the checkpoint of {earlier} and began again."
        return failed(Reason.WEIGHTS_DROPPED, message, fix=weights.START_AGAIN)
    return passed(f"Resumed at step {step:,} of {earlier}'s checkpoint. {judgement.message}")


def began_again(log: Path, evidence: Mapping[str, Any], has_self_play: bool) -> bool:
    if not logs.first_match(log, _LOADING) or logs.first_match(log, r"Resuming training from step 0\b"):
        return True
    # In self-play the other team's steps cross the wire too, and the trainer does not count them.
    if has_self_play and logs.first_match(log, "Resuming training from step"):
        return False
    # A trainer that silently began at step 0 has sent all the steps over the wire again.
    return bool(min(evidence["steps_carried"].values()) >= min(evidence["steps"].values()))


def with_a_fix_that_fits(judgement: Judgement, trainer: Trainer, earlier: str, log: Path) -> Judgement:
    if judgement.fix != weights.START_AGAIN:
        return judgement
    for fault in training_faults.rows():
        if fault.sign and fault.is_in(trainer.version) and logs.first_match(log, fault.sign):
            message = f"{judgement.message} {fault.why(trainer.version)}"
            return replace(judgement, message=message, fix=fault.fix, cause=fault.name)
    if earlier == trainer.name or (trainer.published and catalog.find_trainer(earlier) == trainer.release):
        fix = "This trainer does not resume its own checkpoints with this config. Try another trainer or config."
        return replace(judgement, fix=fix)
    return judgement


CHECK = Check(
    "resume",
    run,
    train.CHECK.reasons | {Reason.RESUME_REFUSED},
    needs_option=Option("resume_from", "the trainer that writes its checkpoint", serves_only_this_check=True),
    validate=train.CHECK.validate,
    first_run=write_checkpoint,
    imports=TRAINER_IMPORTS,
)
