"""What a training run says of the user's config: whether it ran as written, and whether it is why the run failed."""

from dataclasses import asdict, replace
from pathlib import Path

from compat_harness.behaviors import Behavior
from compat_harness.checks.check import Outcome, Setup
from compat_harness.checks.config import inquiry, notes, refusal, weights
from compat_harness.players import own_behaviors
from compat_harness.results import Judgement, Reason, Verdict
from compat_harness.trainers.config import Rendered, TrainerConfig, changes


def with_account(setup: Setup, config: TrainerConfig, rendered: Rendered, ran: Path, outcome: Outcome) -> Outcome:
    """`ran` is the file that holds `rendered`."""
    assert setup.settings.trainer_config is not None
    known = inquiry.behaviors_of(setup, outcome.wire.behaviors)
    behaviors = known or list(own_behaviors.meant_by(config))
    as_written = inquiry.about(setup, setup.settings.trainer_config, behaviors, f"{ran.stem}-as-written")
    refused = as_written.judgement.reason is Reason.CONFIG_REFUSED

    judgement = outcome.judgement
    if judgement.reason is Reason.TRAINER_CRASHED and judgement.cause is None:
        judgement = _crash_explained(setup, ran, behaviors, as_written.judgement, judgement)
    elif outcome.passed:
        judgement = weights.dropped_by_config(setup, config, outcome.logs["trainer"]) or judgement
    if refused and judgement.verdict is Verdict.PASS:
        preface = f"Trainer {setup.trainer.name} refuses {config.origin} as written, so a changed copy ran."
        judgement = replace(judgement, message=f"{preface} {judgement.message}")

    said = []
    if refused and as_written.judgement.message not in judgement.message:
        said.append(f"{as_written.judgement.message} {as_written.judgement.fix}")
    elif not refused and not as_written.passed and judgement.verdict is Verdict.PASS:
        said.append(f"Whether the trainer takes the file as written is not known. {as_written.judgement.message}")
    said += changes.sentences(rendered.changes, "the config")
    said += notes.on_sections(setup, config, [behavior.name for behavior in known]) if known else []
    return replace(outcome, notes=(*said, *outcome.notes)).judged(
        judgement,
        config_taken_as_written=as_written.passed if as_written.passed or refused else None,
        config_changes=[asdict(change) for change in rendered.changes],
    )


def _crash_explained(
    setup: Setup, ran: Path, behaviors: list[Behavior], as_written: Judgement, crash: Judgement
) -> Judgement:
    """A config that the trainer cannot start on says nothing about the pair."""
    found = inquiry.about(setup, ran, behaviors, f"{ran.stem}-as-run").judgement
    if found.cause is None:
        return crash
    if found.cause == refusal.CHECKPOINT_REFUSED:
        message = f"{crash.message} It could not load the checkpoint that the config starts from."
        return replace(crash, message=message, cause=found.cause, fix=found.fix)
    if found.reason is not Reason.CONFIG_REFUSED:
        return found
    if as_written.reason is Reason.CONFIG_REFUSED:
        message = f"{as_written.message} It refuses the translated copy too, so the pair went untested."
        return replace(found, verdict=Verdict.ERROR, reason=None, message=message, fix=as_written.fix)
    message = f"The trainer refuses the shortened copy of the config, so the pair went untested. {found.message}"
    return replace(found, verdict=Verdict.ERROR, reason=None, message=message, fix="Raise --steps, to shorten it less.")
