"""One session with some kinds of agent, and all that is wrong with what it left."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from compat_harness.checks import load, train
from compat_harness.checks.features import config, findings, kinds, ledgers, scene
from compat_harness.checks.features.findings import Finding
from compat_harness.checks.features.kinds import Kinds
from compat_harness.formats import models, summaries
from compat_harness.players.player import Player
from compat_harness.results import Judgement, Reason, Verdict, failed
from compat_harness.session.run import Session, run_session
from compat_harness.session.setup import Outcome, Setup
from compat_harness.session.wire.record import Record
from compat_harness.trainers.artifacts import Artifacts

_SCRIPT = Path(__file__).with_name("launched") / "learn.py"


@dataclass(frozen=True)
class Allowances:
    """For what is known to be wrong with a pair."""

    # What the halves' known faults concern, by the names in kinds.py.
    left_out: frozenset[str]
    # False if the package refuses every model of this trainer.
    loads: bool


@dataclass(frozen=True)
class Trial:
    # Its judgement is that of the session alone.
    outcome: Outcome
    # Those that were asked for, less those that the package turned out to lack.
    kinds: Kinds
    findings: tuple[Finding, ...] = ()


def run(setup: Setup, chosen: Kinds, allowances: Allowances) -> Trial:
    player = _holding(setup.player, chosen, allowances.left_out)
    setup = replace(setup, player=player, settings=replace(setup.settings, num_envs=1))
    flags = config.write(setup.folder, setup.trainer, chosen)
    program = [*setup.environment.script(_SCRIPT), ledgers.TRAINER_FILE, scene.DEMO_FOLDER]
    session = Session(
        command=lambda port: [*program, *train.arguments_for(setup, train.CONFIG_FILE, flags, port)],
        enough=partial(_has_enough, setup),
        meanwhile=partial(models.reader_for, setup.trainer.dialect.model_format),
        judges_channel_order=False,
    )
    outcome = run_session(setup, session)
    ledger = ledgers.of_player(setup.folder)
    held = tuple(kind for kind in chosen if kind.name not in ledger.lacks)
    if not outcome.passed:
        return Trial(outcome, held)
    made = {name: _model(setup, outcome.wire, name) for name in kinds.by_behavior(held)}
    found = [Finding(kinds.by_behavior(held)[name], each) for name, each in made.items() if isinstance(each, Judgement)]
    outcome = replace(outcome, models={name: each for name, each in made.items() if isinstance(each, models.Model)})
    found += _in_what_was_written(setup, held, ledger, allowances.left_out)
    if allowances.loads and outcome.models:
        loaded = load.run(replace(setup, earlier=outcome))
        if not loaded.passed:
            found += list(_refused_models(setup, held, outcome)) or [Finding(None, loaded.judgement)]
        outcome = replace(loaded, judgement=outcome.judgement)
    return Trial(outcome, held, tuple(found))


def _holding(player: Player, chosen: Kinds, left_out: frozenset[str]) -> Player:
    behaviors = kinds.behaviors_of(chosen)
    if player.simulating:
        return player.simulating(behaviors)
    files = scene.files(chosen, left_out)
    runner = player.model_runner.in_scene(files) if player.model_runner else None
    return replace(player, behaviors=behaviors, files=files, model_runner=runner)


def _has_enough(setup: Setup, wire: Record) -> bool:
    plain = wire.tallies.get(kinds.PLAIN.name)
    steps = plain and (plain.reports if setup.trainer.dialect.counts_agent_steps else plain.exchanges)
    return (steps or 0) >= config.steps(setup.trainer)


def _model(setup: Setup, wire: Record, name: str) -> models.Model | Judgement:
    if name not in wire.tallies:
        return failed(Reason.STOPPED_EARLY, f"No agent of {name} asked for a decision.", "player")
    artifacts, asked = Artifacts(setup.folder), config.steps(setup.trainer)
    if 0 < (steps := artifacts.steps(name)) < asked:
        return failed(Reason.STOPPED_EARLY, f"{name} trained for {steps} of the {asked} steps asked for.")
    return train.model_of(artifacts, name, wire.tallies[name], (setup.folder / train.CONFIG_FILE).stat().st_mtime)


def _in_what_was_written(
    setup: Setup, held: Kinds, ledger: ledgers.PlayerLedger, left_out: frozenset[str]
) -> Iterator[Finding]:
    artifacts, of_trainer = Artifacts(setup.folder), ledgers.of_trainer(setup.folder)
    by_behavior = {name: summaries.read(artifacts.summaries(name)) for name in kinds.by_behavior(held)}
    yield from findings.in_summaries(held, by_behavior, artifacts.updates(), left_out)
    yield from findings.in_the_player(held, ledger)
    if kinds.GROUPS in held:
        yield from findings.in_groups(of_trainer.get("groups", {}), left_out)
    if kinds.DEMOS in held:
        yield from findings.in_demos(held, of_trainer.get("demos"), ledger, left_out)


def _refused_models(setup: Setup, held: Kinds, trained: Outcome) -> Iterator[Finding]:
    """`load` stops at the first model that it refuses, so each is now asked about alone."""
    for name, model in trained.models.items():
        kind = kinds.by_behavior(held)[name]
        judgement = load.run(replace(setup, earlier=replace(trained, models={name: model}))).judgement
        if judgement.verdict is not Verdict.PASS:
            yield Finding(kind, judgement)
            if kind is None:
                return
