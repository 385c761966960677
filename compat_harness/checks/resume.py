"""The `resume` check: a checkpoint of another trainer must continue under this one, weights and all."""

from dataclasses import replace

from compat_harness.behaviors import BALL
from compat_harness.checks import train
from compat_harness.checks.bench import Bench, Outcome
from compat_harness.checks.session import verdict
from compat_harness.checks.session.verdict import Judgement
from compat_harness.players import package
from compat_harness.players.simulated.provider import player_for
from compat_harness.releases import catalog
from compat_harness.results import Reason, Verdict
from compat_harness.system import logs
from compat_harness.trainers.artifacts import Artifacts

_MISFITS = (Reason.HANDSHAKE_REFUSED, Reason.NEVER_CONNECTED, Reason.ACTIONS_IGNORED, Reason.ACTIONS_MISCOUNTED)
_DROPPED = "Did not find these keys|Failed to load for module"
_LOADING = "Resuming|Loading [Mm]odel"
_NOT_LOADED = (
    "could not be (found|loaded)|Previous data from this run|Restoring from checkpoint failed|"
    r"in (_load_model|_load_graph|initialize_or_load|restore)$"
)


def write_checkpoint(bench: Bench) -> Outcome:
    """With the pair's player, or where the earlier trainer does not fit that, a simulation of its own partner."""
    outcome = train.run(bench, log_prefix="before-")
    if outcome.judgement.reason not in _MISFITS or bench.trainer.snapshot:
        return outcome
    Artifacts(bench.folder).clear()
    partner = package.resolve(catalog.partner_of_trainer(bench.trainer.release).tag, None)
    player = player_for(partner, bench.player.behaviors or outcome.behaviors or (BALL,))
    outcome = train.run(replace(bench, player=player), log_prefix="before-")
    return replace(outcome, evidence=outcome.evidence | {"checkpoint_player": f"simulated {partner.name}"})


def run(bench: Bench, earlier: str, before: Outcome) -> Outcome:
    """Continue in the folder where `write_checkpoint` ran, as a user who upgrades does."""
    earlier_logs = {f"before-{name}": path for name, path in before.logs.items()}
    if before.judgement.verdict is not Verdict.PASS:
        message = f"Trainer {earlier} wrote no checkpoint to resume from. {before.judgement.message}"
        return replace(before, judgement=verdict.unproven(message, before.judgement.party))
    artifacts = Artifacts(bench.folder)
    # Only what the second trainer writes may count as its evidence.
    for path in [*artifacts.timer_files(), *(model.path for model in before.models.values())]:
        path.rename(path.with_name(f"{path.name}.before"))
    step = max(before.evidence["steps"].values())
    after = train.run(bench, already_trained=step)
    written_with = before.evidence.get("checkpoint_player", "the same")
    return replace(
        after,
        judgement=_judged(after, earlier, step),
        evidence=after.evidence | {"resumed_from": earlier, "resumed_at_step": step, "checkpoint_player": written_with},
        logs=after.logs | earlier_logs,
    )


def _judged(after: Outcome, earlier: str, step: int) -> Judgement:
    log, judgement = after.logs["trainer"], after.judgement
    if dropped := logs.first_match(log, _DROPPED):
        message = f"The trainer dropped weights of {earlier}'s checkpoint: {dropped.string[-300:]}"
        return verdict.failed(Reason.WEIGHTS_DROPPED, message)
    if judgement.reason is Reason.TRAINER_CRASHED and logs.first_match(log, f"{_LOADING}|{_NOT_LOADED}"):
        return verdict.failed(
            Reason.RESUME_REFUSED, f"The trainer could not continue from the checkpoint of {earlier}."
        )
    if judgement.verdict is not Verdict.PASS:
        return judgement
    # A trainer that silently began at step 0 needs the earlier run's steps over again.
    carried = min(after.evidence["steps_carried"].values())
    if not logs.first_match(log, _LOADING) or carried >= min(after.evidence["steps"].values()):
        return verdict.failed(
            Reason.WEIGHTS_DROPPED, f"The trainer ignored the checkpoint of {earlier} and began again."
        )
    return verdict.passed(f"Resumed at step {step:,} of {earlier}'s checkpoint. {judgement.message}")
