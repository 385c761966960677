"""The `train` check: the real `mlagents-learn` must make a model that fits."""

from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from compat_harness.behaviors import BALL
from compat_harness.checks import table, trained
from compat_harness.checks.check import SESSION_REASONS, Check, Chosen
from compat_harness.checks.config import in_training, refusal
from compat_harness.checks.config.as_written import AsWritten
from compat_harness.checks.trained import Goal
from compat_harness.formats import models
from compat_harness.players import arguments
from compat_harness.results import Judgement, Reason, failed, unproven
from compat_harness.session.imports import TRAINER_IMPORTS
from compat_harness.session.run import LAUNCHER, Session, run_session
from compat_harness.session.setup import Outcome, Setup
from compat_harness.session.wire.record import Record, Tally
from compat_harness.settings import DEFAULT_STEPS, Settings
from compat_harness.trainers import configs as trainer_config
from compat_harness.trainers.artifacts import Artifacts
from compat_harness.trainers.configs import Rendered, ShortRun, TrainerConfig

CONFIG_FILE = "trainer-config.yaml"
_NEW_BEHAVIOR = unproven("The player keeps showing new behaviours, which this trainer must be told of by name.")
_MAX_ATTEMPTS = 8
# What each of 3DBall's agents gets at the default steps, which is long enough for a ball to fall.
_DECISIONS_PER_AGENT = DEFAULT_STEPS // BALL.agents


@dataclass(frozen=True)
class _Attempt:
    # How many agents of each behaviour one player is taken to have.
    agents: Counter[str]
    rendered: Rendered
    goal: Goal


def run(setup: Setup, *, already_trained: int = 0, log_prefix: str = "") -> Outcome:
    """With `already_trained`, continue from the checkpoint of that step in the setup's folder."""
    users_own = setup.settings.trainer_config
    config = trainer_config.read(users_own) if users_own else trainer_config.built_in(setup.trainer)
    if config.flaws:
        return Outcome(unproven(f"No shortened copy of {config.origin} can be made. {config.flaws[0]}"))
    file = setup.folder / f"{log_prefix}{CONFIG_FILE}"
    with ThreadPoolExecutor(1) as worker:
        as_written = AsWritten(setup, config, f"{file.stem}-as-written", worker)
        outcome, rendered = _attempts(setup, config, file, already_trained, log_prefix, as_written.notice)
        return in_training.with_config_findings(as_written, rendered, file, outcome, run) if users_own else outcome


def _attempts(
    setup: Setup,
    config: TrainerConfig,
    file: Path,
    already_trained: int,
    log_prefix: str,
    notice: Callable[[Record], None],
) -> tuple[Outcome, Rendered]:
    attempt = _planned(setup, config, _agents_expected(setup), already_trained)
    # A player may show behaviours or agents that the config was not written for. The run then starts again.
    for _ in range(_MAX_ATTEMPTS):
        if not already_trained:
            Artifacts(setup.folder).clear()
        file.write_text(attempt.rendered.text, encoding="utf-8")
        ended = run_session(setup, replace(_session(setup, config, attempt, file, log_prefix), notice=notice))
        informed = _planned(setup, config, attempt.agents | _agents_in(ended.wire), already_trained)
        # The file's time is on the file system's own clock, which may differ from ours on a network disk.
        outcome = _judged(setup, ended, replace(informed.goal, steps=attempt.goal.steps), file.stat().st_mtime)
        fell_short = outcome.judgement.reason is Reason.NO_UPDATE or outcome.judgement.cause == trained.TOO_SHORT
        can_do_better = fell_short and not already_trained and informed.rendered.text != attempt.rendered.text
        if ended.judgement is not _NEW_BEHAVIOR and not can_do_better:
            break
        attempt = informed
    return outcome.judged(outcome.judgement, config=config.origin), attempt.rendered


def _agents_expected(setup: Setup) -> Counter[str]:
    agents: Counter[str] = Counter()
    for behavior in setup.player.behaviors:
        agents[behavior.name] += behavior.agents
    return agents | _agents_in(setup.earlier.wire) if setup.earlier else agents


def _agents_in(wire: Record) -> Counter[str]:
    return Counter({name: max(tally.most_agents, tally.behavior.agents) for name, tally in wire.tallies.items()})


def _planned(setup: Setup, config: TrainerConfig, agents: Counter[str], already_trained: int) -> _Attempt:
    settings = setup.settings
    in_all = {name: count * settings.num_envs for name, count in (agents or {BALL.name: BALL.agents}).items()}
    ample_steps = DEFAULT_STEPS * settings.num_envs
    if setup.trainer.dialect.counts_agent_steps:
        ample_steps = max(ample_steps, _DECISIONS_PER_AGENT * max(in_all.values()))
    steps = settings.steps or ample_steps
    rendered = trainer_config.for_a_run(config, setup.trainer, ShortRun(steps, in_all, already_trained))
    goal = Goal(setup.trainer, steps, already_trained, settings.num_envs, rendered.steps_for_an_update, ample_steps)
    return _Attempt(agents, rendered, goal)


def _session(setup: Setup, config: TrainerConfig, attempt: _Attempt, file: Path, log_prefix: str) -> Session:
    trainer, covered = setup.trainer, attempt.rendered.covered

    def objection(record: Record) -> Judgement | None:
        """Stops for a behaviour with no settings, which the trainer would train for half a million steps."""
        if unnamed := config.without_settings(list(record.tallies), trainer.version):
            return refusal.no_settings(config, unnamed, trainer)
        new = [name for name in record.tallies if name not in attempt.agents]
        left_out = covered is not None and any(attempt.goal.trained_name(name) not in covered for name in new)
        return _NEW_BEHAVIOR if left_out or config.not_found_by(trainer.version, new) else None

    mode = [trainer.dialect.resume_flag] if attempt.goal.already_trained else []
    return Session(
        command=partial(_command, setup, file.name, mode),
        enough=attempt.goal.carried_by,
        players=setup.settings.num_envs,
        objection=objection,
        meanwhile=partial(models.reader_for, trainer.dialect.model_format),
        log_prefix=log_prefix,
        uses_gpu=config.device is not None,
    )


def _command(setup: Setup, config_file: str, mode: list[str], port: int) -> list[str | Path]:
    return [*setup.environment.learn, *arguments_for(setup, config_file, mode, port)]


def arguments_for(setup: Setup, config_file: str, flags: list[str], port: int) -> list[str]:
    """What `mlagents-learn` is given."""
    settings, dialect = setup.settings, setup.trainer.dialect
    return [
        config_file,
        *flags,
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


def _judged(setup: Setup, ended: Outcome, goal: Goal, started_at: float) -> Outcome:
    artifacts, wire = Artifacts(setup.folder), ended.wire
    steps, updates = {name: artifacts.steps(goal.trained_name(name)) for name in wire.tallies}, artifacts.updates()
    evidence = {"steps_asked": goal.steps, "steps_carried": goal.carried(wire), "steps": steps, "updates": updates}
    if not ended.passed:
        return ended.judged(ended.judgement, **evidence)
    if shortfall := trained.shortfall(wire, goal, steps, updates):
        return ended.judged(shortfall, **evidence)
    found: dict[str, models.Model] = {}
    for name, tally in wire.tallies.items():
        model = model_of(artifacts, goal.trained_name(name), tally, started_at)
        if isinstance(model, Judgement):
            return ended.judged(model, **evidence)
        found[name] = model
    evidence["models"] = {name: str(model.path) for name, model in found.items()}
    outcome = replace(ended.judged(trained.conclusion(wire, goal, steps, updates), **evidence), models=found)
    if not outcome.passed:
        return outcome
    return outcome.noting(*trained.remarks(wire, goal)).leaving_out(*trained.not_tested(wire))


def model_of(artifacts: Artifacts, name: str, tally: Tally, started_at: float) -> models.Model | Judgement:
    paths = artifacts.models(name)
    fresh = [path for path in paths if path.stat().st_mtime >= started_at]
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


def _validate(settings: Settings) -> None:
    """Where the `config` check runs, the trainer itself says what is wrong."""
    if settings.trainer_config and "config" not in [check.name for check in table.asked(settings)]:
        trainer_config.read(settings.trainer_config).require_no_flaws()


CHECK = Check(
    "train",
    run,
    SESSION_REASONS
    | {Reason.NO_UPDATE, Reason.MODEL_MISSING, Reason.MODEL_INVALID, Reason.WEIGHTS_DROPPED, Reason.VALUES_DIFFER},
    chosen=Chosen.BY_DEFAULT,
    validate=_validate,
    imports=TRAINER_IMPORTS,
)
