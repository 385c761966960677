"""Whether a trainer accepts a config. A refusal counts only if the config caused it."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from compat_harness.behaviors import Behavior, leaves_its_folder
from compat_harness.checks.config import refusal, trial
from compat_harness.checks.config.trial import TrainerException, TrialResult
from compat_harness.formats.logs import diagnosis
from compat_harness.results import Judgement, passed, unproven
from compat_harness.session.setup import Outcome, Setup
from compat_harness.settings import DEFAULT_STEPS
from compat_harness.trainers import configs as trainer_config
from compat_harness.trainers.configs import ShortRun, TrainerConfig


def behaviors_of(setup: Setup, seen: Sequence[Behavior]) -> list[Behavior]:
    """The behaviours that the player showed, and any others that it is known to have."""
    found = list(seen)
    for behavior in setup.player.behaviors:
        is_whole = behavior.observations and (behavior.continuous or behavior.discrete)
        is_new = behavior.name not in [other.name for other in found]
        if is_whole and is_new and not leaves_its_folder(behavior.name):
            found.append(_channels_first(behavior) if setup.trainer.channels_first else behavior)
    return found


def about(setup: Setup, file: Path, behaviors: Sequence[Behavior], label: str) -> Outcome:
    """A pass means that the trainer takes the file. The outcome's one log is `trainer`."""
    config = trainer_config.read(file)
    answer = trial.ask(setup, file, config, behaviors, label)
    names, raised = [behavior.name for behavior in behaviors], answer.raised
    evidence: dict[str, str | None] = {}
    if answer.accepted:
        judgement = passed(f"Trainer {setup.trainer.name} takes {config.origin} as written.")
    elif raised is None:
        judgement = unproven("The trainer stopped before it had judged the config.", "trainer")
    elif other := _other_cause(setup, config, answer, raised, behaviors):
        judgement = other
    else:
        judgement = refusal.judged(raised, config, setup.trainer, names)
        evidence = {"key": refusal.key_at_fault(raised, config, setup.trainer), "trainer_message": raised.message}
    return Outcome(judgement, evidence, {"trainer": answer.log})


def _other_cause(
    setup: Setup, config: TrainerConfig, answer: TrialResult, raised: TrainerException, behaviors: Sequence[Behavior]
) -> Judgement | None:
    if problem := refusal.set_up_problem(raised, config):
        return problem
    if raised.name == "TrainerConfigError":
        return None
    known = diagnosis.in_logs({"trainer": answer.log})
    if known and known.setup and known.cause != refusal.INVALID:
        return unproven("The trainer could not judge the config.", "trainer")
    if not _takes_the_built_in_config(setup, behaviors, f"{answer.log.stem}-control"):
        message = f"The trainer fails on this player's behaviours with the harness's own config too ({raised.name})."
        return unproven(message, "trainer", fix="Run --check=train without --trainer-config, to see why.")
    return None


def _takes_the_built_in_config(setup: Setup, behaviors: Sequence[Behavior], label: str) -> bool:
    config = trainer_config.built_in(setup.trainer)
    plan = ShortRun(DEFAULT_STEPS, {behavior.name: behavior.agents for behavior in behaviors})
    file = setup.folder / f"{label}.yaml"
    file.write_text(trainer_config.for_a_run(config, setup.trainer, plan).text, encoding="utf-8")
    return trial.ask(setup, file, config, behaviors, label).accepted


def _channels_first(behavior: Behavior) -> Behavior:
    shapes = ((shape[2], *shape[:2]) if len(shape) == 3 else shape for shape in behavior.observations)
    return replace(behavior, observations=tuple(shapes))
