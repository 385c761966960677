"""The `train` check: the real `mlagents-learn` must make a model that fits."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from compat_harness.behaviors import BALL_NAME
from compat_harness.checks import loadable, models
from compat_harness.checks.check import SESSION_REASONS, Check, Chosen, Outcome, Setup
from compat_harness.checks.session.run import LAUNCHER, Session, run_session
from compat_harness.checks.session.wire.record import Record, Tally
from compat_harness.players import arguments
from compat_harness.results import Judgement, Reason, Verdict, failed, passed, unproven
from compat_harness.trainers import training_config
from compat_harness.trainers.artifacts import Artifacts

CONFIG_FILE = "trainer-config.yaml"
_UNNAMED_BEHAVIOR = unproven("The player keeps showing new behaviours, which this trainer must be told of by name.")
_MAX_ATTEMPTS = 8


@dataclass(frozen=True)
class _Goal:
    steps: int
    counts_agent_steps: bool
    already_trained: int
    # The file system's own clock at the start, which may differ from ours on a network disk.
    fresh_from: float = 0.0

    def carried(self, tally: Tally) -> int:
        return tally.reports if self.counts_agent_steps else tally.exchanges

    def carried_by(self, record: Record) -> bool:
        return bool(record.tallies) and all(self.carried(tally) >= self.steps for tally in record.tallies.values())


def run(setup: Setup, *, already_trained: int = 0, log_prefix: str = "") -> Outcome:
    """With `already_trained`, continue from the checkpoint of that step in the setup's folder."""
    settings, dialect = setup.settings, setup.trainer.dialect
    config = training_config.for_trainer(setup.trainer, settings.trainer_config)
    goal = _Goal(settings.training_steps, dialect.counts_agent_steps, already_trained)
    names = [behavior.name for behavior in setup.player.behaviors] or [BALL_NAME]

    def unnamed(record: Record) -> Judgement | None:
        covered = config.covers_any_name(dialect) or record.tallies.keys() <= {*names, *config.sections}
        return None if covered else _UNNAMED_BEHAVIOR

    # Without a default section, a trainer would train an unnamed behaviour for half a million
    # steps. Only the player knows its names, so such a run starts again once they are known.
    for attempt in range(_MAX_ATTEMPTS):
        config_file = setup.folder / f"{log_prefix}{CONFIG_FILE}"
        text = config.render(dialect, names, goal.steps, already_trained=already_trained)
        config_file.write_text(text, encoding="utf-8")
        goal = replace(goal, fresh_from=config_file.stat().st_mtime)
        mode = [dialect.resume_flag] if already_trained else ["--force"] if attempt else []
        training = Session(
            command=partial(_command, setup, config_file.name, mode),
            enough=goal.carried_by,
            players=settings.num_envs,
            objection=unnamed,
            meanwhile=partial(models.reader_for, dialect.model_format),
            log_prefix=log_prefix,
        )
        ended = run_session(setup, training)
        if ended.judgement is not _UNNAMED_BEHAVIOR:
            break
        names += [name for name in ended.wire.tallies if name not in names]

    artifacts, wire = Artifacts(setup.folder), ended.wire
    steps, updates = {name: artifacts.steps(name) for name in wire.tallies}, artifacts.updates()
    evidence = {
        "config": config.origin,
        "steps_asked": goal.steps,
        "steps_carried": {name: goal.carried(tally) for name, tally in wire.tallies.items()},
        "steps": steps,
        "updates": updates,
    }
    if ended.judgement.verdict is not Verdict.PASS:
        return ended.judged(ended.judgement, **evidence)
    if shortfall := _shortfall(wire, goal, steps, updates):
        return ended.judged(shortfall, **evidence)
    found: dict[str, models.Model] = {}
    for name, tally in wire.tallies.items():
        model = _model(artifacts, tally, goal)
        if isinstance(model, Judgement):
            return ended.judged(model, **evidence)
        found[name] = model
    evidence["models"] = {name: str(model.path) for name, model in found.items()}
    return replace(ended.judged(_conclusion(wire, steps, updates), **evidence), models=found)


def _command(setup: Setup, config_file: str, mode: list[str], port: int) -> list[str | Path]:
    settings, dialect = setup.settings, setup.trainer.dialect
    return [
        *setup.environment.learn,
        config_file,
        *mode,
        *(["--train"] if dialect.needs_train_flag else []),
        *(["--max-lifetime-restarts=0"] if dialect.restarts_players else []),
        *([] if settings.graphics else ["--no-graphics"]),
        f"--env={LAUNCHER}",
        f"--run-id={setup.run_id}",
        f"--base-port={port}",
        f"--num-envs={settings.num_envs}",
        f"--seed={settings.seed}",
        "--env-args",
        *arguments.passed_on(settings),
    ]


def _shortfall(wire: Record, goal: _Goal, steps: dict[str, int], updates: int) -> Judgement | None:
    if not wire.tallies:
        return failed(Reason.STOPPED_EARLY, "The trainer finished before any agent asked for a decision.")
    for name, tally in wire.tallies.items():
        # A missing checkpoint is a matter for the model's own check, which says more.
        done = min(goal.carried(tally), steps[name] - goal.already_trained if steps[name] else goal.steps)
        if done < goal.steps:
            return failed(Reason.STOPPED_EARLY, f"{name} trained for {done} of the {goal.steps} steps asked for.")
    if not updates:
        return failed(Reason.NO_UPDATE, "The trainer finished without one policy update, so its model is untrained.")
    return None


def _model(artifacts: Artifacts, tally: Tally, goal: _Goal) -> models.Model | Judgement:
    name = tally.behavior.name
    paths = artifacts.models(name)
    fresh = [path for path in paths if path.stat().st_mtime >= goal.fresh_from]
    if not paths:
        return failed(Reason.MODEL_MISSING, f"The trainer left no {name}.nn or {name}.onnx.")
    if not fresh:
        return failed(Reason.MODEL_INVALID, f"{paths[0].name} is stale: it is older than this run.")
    if not artifacts.steps(name):
        return failed(Reason.MODEL_MISSING, f"The trainer left no checkpoint of {name} to show its steps.")
    try:
        return models.read(fresh[0], tally.behavior)
    except models.InvalidModel as error:
        return failed(Reason.MODEL_INVALID, f"{fresh[0].name} {error}.")


def _conclusion(wire: Record, steps: dict[str, int], updates: int) -> Judgement:
    ball = wire.tallies.get(BALL_NAME)
    if ball and not ball.answers_after_episode_end:
        return unproven("No episode ended before the run did, and that is where versions differ most. Raise --steps.")
    trained = ", ".join(f"{name} for {count:,} steps" for name, count in steps.items())
    return passed(f"Trained {trained}, with {updates} policy update{'' if updates == 1 else 's'}.")


CHECK = Check(
    "train",
    run,
    SESSION_REASONS | {Reason.NO_UPDATE, Reason.MODEL_MISSING, Reason.MODEL_INVALID},
    chosen=Chosen.BY_DEFAULT,
    for_each_pair=loadable.with_warning,
)
