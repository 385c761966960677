"""The `config` check: the trainer's own code takes the user's file exactly as written, for this player."""

from collections.abc import Sequence
from dataclasses import replace

from compat_harness.behaviors import Behavior
from compat_harness.checks.check import Check, Chosen, Option
from compat_harness.checks.config import acceptance, notes, refusal, weights
from compat_harness.results import Reason, passed, unproven
from compat_harness.session.imports import TRAINER_IMPORTS
from compat_harness.session.listen import listen
from compat_harness.session.setup import Outcome, Setup
from compat_harness.system.text import listed
from compat_harness.trainers import configs as trainer_config
from compat_harness.trainers.configs import TrainerConfig, changes, fit

TRANSLATED_FILE = "translated-config.yaml"


def run(setup: Setup) -> Outcome:
    file = setup.settings.trainer_config
    assert file is not None
    config, player_log = trainer_config.read(file), setup.folder / "player.log"
    for name, content in setup.player.files.items():
        (setup.folder / name).write_text(content, encoding="utf-8")
    wire = listen(setup.player.command, setup.settings, player_log, setup.player.environment).record
    behaviors = acceptance.behaviors_of(setup, wire.behaviors)
    if fault := wire.links[0].fault:
        return Outcome(fault.judgement, logs={"player": player_log}, wire=wire)
    if not wire.behaviors:
        message = "The player showed no behaviour, so there is nothing to try the config on."
        judgement = unproven(message, "player", fix="Run --check=train without --trainer-config, to see why.")
        return Outcome(judgement, logs={"player": player_log}, wire=wire)

    names = [behavior.name for behavior in behaviors]
    outcome = acceptance.about(setup, file, behaviors, "trainer")
    if outcome.passed:
        outcome = _accepted(setup, config, names, outcome)
    elif outcome.judgement.reason is Reason.CONFIG_REFUSED:
        outcome = _with_translation(setup, config, behaviors, outcome)
    evidence = {"config": config.origin, "layout": config.layout, "behaviors": [each.as_seen() for each in behaviors]}
    outcome = replace(outcome, evidence=evidence | outcome.evidence, logs=outcome.logs | {"player": player_log})
    outcome = replace(outcome, wire=wire).noting(*notes.on_sections(setup, config, names))
    return outcome.leaving_out(*notes.not_tested(setup, config, names))


def _accepted(setup: Setup, config: TrainerConfig, names: list[str], outcome: Outcome) -> Outcome:
    trainer = setup.trainer
    if unnamed := config.not_found_by(trainer.version, names):
        judgement = refusal.no_settings(config, unnamed, trainer)
        message = f"{judgement.message} The trainer takes the file, and would train that with its own defaults."
        return outcome.judged(replace(judgement, message=message))
    if dropped := weights.dropped_by_config(setup, config, outcome.logs["trainer"]):
        return outcome.judged(dropped)
    ignored = [misfit.sentence for misfit in fit.misfits(config, trainer.version, trainer.dialect.nested_config)]
    if trainer.published and (unknown := fit.unknown_keys(config)):
        ignored.append(f"No catalogued trainer has {listed(unknown, most=len(unknown))}.")
    if ignored:
        outcome = outcome.noting(f"It takes the file, but some of it may have no effect. {' '.join(ignored)}")
    if text := refusal.numbers_as_text(config):
        if config.shortening_hides_text:
            message = f"{text.message} The trainer starts on the file, and a short run replaces such values."
            return outcome.judged(replace(text, message=message))
        outcome = outcome.noting(f"{text.message} --check=train shows whether it can train with them.")
    return outcome.judged(passed(f"Trainer {trainer.name} takes {config.origin} as written, for {listed(names)}."))


def _with_translation(setup: Setup, config: TrainerConfig, behaviors: Sequence[Behavior], refused: Outcome) -> Outcome:
    """Offers the translated file as the fix, once the trainer has taken that."""
    names = [behavior.name for behavior in behaviors]
    if config.flaws or config.without_settings(names, setup.trainer.version):
        return refused
    translated = trainer_config.to_keep(config, setup.trainer, names)
    if not translated.changes:
        return refused
    file = setup.folder / TRANSLATED_FILE
    file.write_text(translated.text, encoding="utf-8")
    if not acceptance.about(setup, file, behaviors, file.stem).passed:
        file.unlink()
        return refused
    fix = f"{refused.judgement.fix} This trainer takes the translated file, {file}."
    offered = refused.judged(replace(refused.judgement, fix=fix), translated=str(file))
    return offered.noting(*changes.sentences(translated.changes, "the translated file"))


CHECK = Check(
    "config",
    run,
    frozenset({Reason.CONFIG_REFUSED, Reason.WEIGHTS_DROPPED}),
    chosen=Chosen.BY_DEFAULT,
    imports=TRAINER_IMPORTS,
    needs_option=Option("trainer_config", "the trainer's YAML"),
)
