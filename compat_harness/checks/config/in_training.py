"""The user's config in a training run: whether it ran as written, and whether it caused a failure."""

from collections.abc import Callable
from dataclasses import asdict, replace
from pathlib import Path

from compat_harness.behaviors import Behavior
from compat_harness.checks import table
from compat_harness.checks.config import acceptance, notes, refusal, weights
from compat_harness.checks.config.as_written import AsWritten
from compat_harness.formats.logs import diagnosis
from compat_harness.players import own_behaviors
from compat_harness.results import Judgement, Reason, Verdict
from compat_harness.session.setup import Outcome, Setup
from compat_harness.system import logs
from compat_harness.trainers.configs import Rendered, TrainerConfig, changes


def with_config_findings(
    question: AsWritten,
    rendered: Rendered,
    ran: Path,
    outcome: Outcome,
    train: Callable[[Setup], Outcome],
) -> Outcome:
    """`ran` is the file that holds `rendered`. `train` makes a control run, if one is needed."""
    setup, config = question.setup, question.config
    known = acceptance.behaviors_of(setup, outcome.wire.behaviors)
    behaviors = known or list(own_behaviors.meant_by(config))
    as_written = question.for_these(behaviors)
    refused = as_written.judgement.reason is Reason.CONFIG_REFUSED

    judgement = outcome.judgement
    if judgement.reason is Reason.TRAINER_CRASHED and judgement.cause is None:
        at_the_start = _crash_at_the_start(setup, ran, behaviors, as_written.judgement, judgement)
        judgement = at_the_start or _crash_in_training(setup, config, outcome, ran.stem, train)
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
    shortened = {change.key for change in rendered.changes if change.kind == "shortened"}
    if shortened & config.numbers_as_text().keys() and (text := refusal.numbers_as_text(config)):
        said.append(f"{text.message} Shortening put numbers there, so the file as written may still fail. {text.fix}")
    said += changes.sentences(rendered.changes, "the config")
    said += notes.on_sections(setup, config, [behavior.name for behavior in known]) if known else []
    if refused and "config" not in [check.name for check in table.asked(setup.settings)]:
        outcome = outcome.leaving_out("your config as written, which the trainer refuses")
    outcome = outcome.leaving_out(*notes.not_tested(setup, config, [behavior.name for behavior in known]))
    return replace(outcome, notes=(*said, *outcome.notes)).judged(
        judgement,
        config_taken_as_written=as_written.passed if as_written.passed or refused else None,
        config_changes=[asdict(change) for change in rendered.changes],
    )


def _crash_at_the_start(
    setup: Setup, ran: Path, behaviors: list[Behavior], as_written: Judgement, crash: Judgement
) -> Judgement | None:
    """A config that the trainer cannot start on says nothing about the pair."""
    found = acceptance.about(setup, ran, behaviors, f"{ran.stem}-as-run").judgement
    if found.cause is None:
        return None
    if found.cause == refusal.CHECKPOINT_REFUSED:
        message = f"{crash.message} It could not load the checkpoint that the config starts from."
        return replace(crash, message=message, cause=found.cause, fix=found.fix)
    if found.reason is not Reason.CONFIG_REFUSED:
        return found
    if as_written.reason is Reason.CONFIG_REFUSED:
        message = f"{as_written.message} It refuses the harness's copy too, so the pair went untested."
        return replace(found, verdict=Verdict.ERROR, reason=None, message=message, fix=as_written.fix)
    message = f"The trainer refuses the shortened copy of the config, so the pair went untested. {found.message}"
    return replace(found, verdict=Verdict.ERROR, reason=None, message=message, fix="Raise --steps, to shorten it less.")


def _crash_in_training(
    setup: Setup, config: TrainerConfig, outcome: Outcome, label: str, train: Callable[[Setup], Outcome]
) -> Judgement:
    """A crash caused by the user's config is still a failure: it may be a trainer bug."""
    crash, text = outcome.judgement, refusal.numbers_as_text(config)
    if text and logs.first_match(outcome.logs["trainer"], refusal.COMPUTED_WITH_TEXT):
        return replace(text, message=f"The trainer computed with text, so the pair went untested. {text.message}")
    if not setup.settings.control or diagnosis.in_logs(outcome.logs, crash.message, crash.reason):
        return crash
    folder = setup.folder / f"{label}-control"
    folder.mkdir()
    if not train(replace(setup, settings=replace(setup.settings, trainer_config=None), folder=folder)).passed:
        return crash
    message = f"{crash.message} The pair trains with the harness's own config, so {config.origin} brings this about."
    fix = "Change the setting that the log's first error points to, or use a trainer that copes with it."
    return replace(crash, message=message, cause="crashes-on-config", fix=fix)
