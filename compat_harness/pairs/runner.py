"""Runs one check on one pair. One runner serves many threads, and never does the same work twice."""

import os
import threading
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from compat_harness.checks.check import Check, Reading
from compat_harness.errors import HarnessError, SetupError, UsageError
from compat_harness.packages.package import Package
from compat_harness.pairs import explain, model_sources, output, rerun
from compat_harness.pairs.pair import Pair
from compat_harness.pairs.resolver import Resolver
from compat_harness.players.player import Player
from compat_harness.results import NO_PLAYER, Result, Verdict, unproven
from compat_harness.session import imports
from compat_harness.session.setup import Made, Outcome, Setup
from compat_harness.settings import AUTO, Settings
from compat_harness.system import limits
from compat_harness.system.forks import ForkServer, ForkServers
from compat_harness.system.once import Once
from compat_harness.system.text import listed
from compat_harness.trainers import environments
from compat_harness.trainers.environments import Environment
from compat_harness.trainers.trainer import Trainer

Held = TypeVar("Held")


class _Installed(NamedTuple):
    environment: Environment
    fork_server: ForkServer | None


class _Halves(NamedTuple):
    trainer: Trainer
    package: Package | None
    player: Player


class _SharedRun(NamedTuple):
    made_for: Pair
    setup: Setup
    outcome: Outcome


class _StageFailed(Exception):
    def __init__(self, stage: str, error: HarnessError) -> None:
        self.stage = stage
        self.error = error


class Runner:
    def __init__(self, resolver: Resolver, fork_servers: ForkServers | None = None) -> None:
        """`fork_servers` may hold the imports of an earlier runner."""
        self._resolver = resolver
        self._fork_servers = fork_servers or ForkServers()
        self._progress = resolver.progress
        self._shown: set[tuple[str, str]] = set()
        self._trainers_met: set[str] = set()
        self._checked_environments: set[object] = set()
        self._making_players: dict[object, threading.Lock] = {}
        self._prepared: Once[None] = Once()
        self._runs: Once[_SharedRun] = Once()

    @property
    def _settings(self) -> Settings:
        return self._resolver.settings

    def run(self, pair: Pair, check: Check, *, alone: bool = False) -> Result:
        """Raises only a usage error or an interruption. With `alone`, it shares no run with another pair."""
        began = time.monotonic()
        blank = blank_result(pair, check, self._resolver)
        try:
            result = self._read(pair, check, blank) if check.read else self._result(pair, check, blank, alone)
        except _StageFailed as failure:
            result = explain.from_error(blank, failure.error, failure.stage, self._settings.output)
        except UsageError:
            raise
        except Exception as bug:
            # A bug of ours is no verdict, and the other pairs must still be reported.
            message = f"This is a bug in compat-harness, not a verdict: {bug!r}"
            result = replace(blank, message=message, stage=check.name, excerpt=traceback.format_exc(limit=-4).strip())
        return replace(result, seconds=round(time.monotonic() - began, 2))

    @contextmanager
    def importing(self, pair: Pair, checks: Sequence[Check]) -> Iterator[None]:
        """Imports an installed trainer while its first players are made. An error here happens again in a check."""
        with ExitStack() as held:
            with suppress(HarnessError, _StageFailed, OSError):
                self._import_early(held, self._resolver.trainer(pair.python), checks)
            yield

    def _import_early(self, held: ExitStack, trainer: Trainer, checks: Sequence[Check]) -> None:
        """Nothing is installed, since the C# may not compile."""
        is_new = trainer.identity not in self._trainers_met
        self._trainers_met.add(trainer.identity)
        forking = [each for each in (check.builds_on or check for check in checks) if self._forks(trainer, each)]
        # Another revision's first run may need this very environment, and would wait for ever.
        if not is_new or not forking or any(check.first_run for check in checks):
            return
        first = forking[0]
        if environments.entry_for(self._resolver.recipe(trainer, with_gym=first.needs_gym)).facts():
            environment = self._installed(held, trainer, first).environment
            for check in forking:
                if check.needs_gym == first.needs_gym:
                    self._fork_server(held, trainer, check, environment)

    def _read(self, pair: Pair, check: Check, blank: Result) -> Result:
        resolver, name = self._resolver, pair.csharp
        with _stage(check.name):
            training = resolver.training(name) if name else None
            if name is None or training is None or check.read is None:
                return replace(blank, verdict=Verdict.SKIP, message="The C# side is not a Unity project.")
            trainer = package = None
            with suppress(SetupError):
                trainer = resolver.trainer(pair.python)
            with suppress(SetupError):
                package = resolver.package(name)
            with self._progress.stage(check.name, str(training.project.root)):
                with_source = partial(resolver.package_with_source, name)
                outcome = check.read(Reading(training, trainer, package, with_source, resolver.configs_of(name)))
        if outcome.judgement.verdict is Verdict.FAIL and len(resolver.checks) > 1:
            # The other checks may have a trainer to install, and this need not wait for them.
            self._progress.note(f"The project is broken. {outcome.judgement.message}")
        return explain.from_reading(blank, outcome)

    def _require_the_config(self, pair: Pair) -> None:
        """Training with our own config would answer another question."""
        if pair.csharp and not self._settings.trainer_config and (fitting := self._resolver.configs_of(pair.csharp)):
            names = listed(os.path.relpath(path) for path in fitting)
            raise SetupError(f"The project's agents may be meant for {names}.", fix="Choose one with --trainer-config.")

    def _result(self, pair: Pair, check: Check, blank: Result, alone: bool) -> Result:
        with _stage("resolve"):
            provider = self._resolver.require_player()
            trainer = self._resolver.trainer(pair.python)
            package = self._resolver.package_to_run(pair.csharp) if pair.csharp else None
            if check.trains_the_chosen_agents:
                self._require_the_config(pair)
        assert check.run is not None
        if not provider.can_hold(check.scene):
            message = f"The {check.name} check needs {check.scene.what}, which the {provider.kind} player cannot hold."
            return replace(blank, verdict=Verdict.SKIP, message=message)
        for note in trainer.notes:
            self._progress.note(note)
        with ExitStack() as held:
            player = self._player(held, pair, package, check)
            with _stage(check.name):
                run = self._shared_run(pair, check.builds_on or check, _Halves(trainer, package, player), alone)
                setup = replace(run.setup, trainer=trainer, package=package, player=player)
                outcome = run.outcome
                if check.builds_on:
                    with self._progress.stage(check.name, f"after {check.builds_on.name}, run {setup.run_id}"):
                        outcome = check.run(replace(setup, earlier=outcome))
        result = explain.from_outcome(blank, setup, outcome)
        if run.made_for == pair:
            return result
        python, csharp = run.made_for.texts
        return replace(result, shared_with={"python": python, "csharp": csharp, "run_id": setup.run_id})

    def _player(self, held: ExitStack, pair: Pair, package: Package | None, check: Check) -> Player:
        provider = self._resolver.require_player()
        about = f"C# {package.name} (protocol {package.protocol})" if package else self._settings.player
        with _stage("player"), self._shown_once("player", f"{provider.kind}, {about}"):
            key = ("player", pair.csharp, check.scene)
            # A package's second player reuses what was compiled for its first.
            with self._making_players.setdefault(pair.csharp, threading.Lock()):
                return self._hold(held, key, partial(provider.provide, package, check.scene))

    def _made_by(self, pair: Pair, check: Check, halves: _Halves) -> Made:
        """Shares the check's run, or waits for it, if this command makes one."""
        try:
            with ExitStack() as held, _stage(check.name):
                if check.trains_the_chosen_agents:
                    self._require_the_config(pair)
                own = halves._replace(player=self._player(held, pair, halves.package, check))
                outcome = self._shared_run(pair, check, own, alone=False).outcome
        except _StageFailed as failure:
            if not isinstance(failure.error, SetupError):
                raise
            return Made({}, Outcome(unproven(failure.error.message, fix=failure.error.fix)))
        models = {model.path: outcome.wire.tallies[name].behavior for name, model in outcome.models.items()}
        return Made(models, None if outcome.passed else outcome)

    def _shared_run(self, pair: Pair, check: Check, halves: _Halves, alone: bool) -> _SharedRun:
        trainer, package = halves.trainer, halves.package
        # Published trainers only log the package's version. Others may act on it, so it joins their key.
        version = package.version if package and not trainer.published else None
        work = partial(self._real_run, pair, check, halves)
        run = self._runs.get((trainer.identity, halves.player.identity, version, check.name), work)
        if alone and run.made_for != pair:
            return self._runs.get((pair, check.name), work)
        return run

    def _real_run(self, pair: Pair, check: Check, halves: _Halves) -> _SharedRun:
        folder: Path | None = None
        earlier: Outcome | None = None
        made: dict[str, Made] = {}

        def run_with(trainer: Trainer, run: Callable[[Setup], Outcome]) -> _SharedRun:
            nonlocal folder
            with ExitStack() as held:
                environment, fork_server = self._installed(held, trainer, check)
                folder = folder or output.new_run_folder(self._settings.output)
                setup = Setup(trainer, environment, halves.player, halves.package, self._settings, folder, earlier)
                with self._progress.stage(check.name, f"trainer {trainer.name}, run {folder.name}"):
                    return _SharedRun(pair, setup, run(replace(setup, fork_server=fork_server, made=made)))

        first_trainer = self._resolver.first_trainer(check)
        if first_trainer and check.first_run:
            earlier = run_with(first_trainer, check.first_run).outcome
        assert check.run is not None
        with ExitStack() as kept:
            for other in model_sources.of(pair, check, self._resolver):
                train = partial(self._made_by, pair, other, halves)
                made[other.name] = kept.enter_context(model_sources.models(pair, other, self._resolver, train))
            return run_with(halves.trainer, check.run)

    def _installed(self, held: ExitStack, trainer: Trainer, check: Check) -> _Installed:
        with _stage("install"):
            recipe = self._resolver.recipe(trainer, with_gym=check.needs_gym)
            key = ("trainer", trainer.identity, check.needs_gym)
            # Looking at each of its files again would take a quarter of a short cell's time.
            use = partial(environments.use, recipe, self._progress, checked=key in self._checked_environments)
            with self._shown_once("install", f"trainer {trainer.name}", environments.entry_for(recipe).log):
                environment = self._hold(held, key, use)
            self._checked_environments.add(key)
        return _Installed(environment, self._fork_server(held, trainer, check, environment))

    def _fork_server(
        self, held: ExitStack, trainer: Trainer, check: Check, environment: Environment
    ) -> ForkServer | None:
        if not self._forks(trainer, check):
            return None
        with _stage("install"):
            return held.enter_context(self._fork_servers.held(imports.of(trainer, environment, check.imports)))

    def _forks(self, trainer: Trainer, check: Check) -> bool:
        return self._settings.fork and bool(check.imports) and imports.can_be_shared(trainer)

    def _shown_once(self, name: str, detail: str, log: Path | None = None) -> AbstractContextManager[None]:
        """Each check of a pair passes through the same stages."""
        is_new = (name, detail) not in self._shown
        self._shown.add((name, detail))
        return self._progress.stage(name, detail, log) if is_new else nullcontext()

    def _hold(self, held: ExitStack, key: tuple[object, ...], use: Callable[[], AbstractContextManager[Held]]) -> Held:
        """Enters `use()`. If that failed for an earlier cell, it fails again at once."""
        first: list[Held] = []
        self._prepared.get(key, lambda: first.append(held.enter_context(use())))
        return first[0] if first else held.enter_context(use())


def blank_result(pair: Pair, check: Check, resolver: Resolver) -> Result:
    """A result that says only what was asked."""
    kind, argument = (NO_PLAYER, AUTO) if check.read else (resolver.provider.kind, resolver.provider.argument)
    again = rerun.command(pair, check, resolver.settings, argument, resolver.repository)
    return Result(*pair.texts, kind, check.name, Verdict.ERROR, rerun=again)


@contextmanager
def _stage(name: str) -> Iterator[None]:
    """Names the stage in which a set-up failure happened."""
    try:
        yield
    except UsageError:
        raise
    except HarnessError as error:
        raise _StageFailed(name, error) from error
    except (OSError, RuntimeError) as error:
        if about_the_machine := limits.as_setup_error(error):
            raise _StageFailed(name, about_the_machine) from error
        raise
