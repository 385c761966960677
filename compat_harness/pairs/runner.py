"""Runs checks on pairs. One runner serves many threads, and never does the same work twice."""

import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path

from compat_harness.checks import load, resume, scripted, train
from compat_harness.checks.bench import Bench, Outcome
from compat_harness.config.settings import AUTO, PREBUILT, UNITY, Settings
from compat_harness.errors import HarnessError, SetupError, UsageError
from compat_harness.pairs import explain, output, rerun
from compat_harness.pairs.pair import Pair
from compat_harness.players import choice, package
from compat_harness.players.package import Package
from compat_harness.players.player import Player, Provider
from compat_harness.results import Result, Verdict
from compat_harness.source.repository import Repository
from compat_harness.system.once import Once
from compat_harness.system.progress import Progress
from compat_harness.trainers import environments, trainer
from compat_harness.trainers.environments import Environment
from compat_harness.trainers.recipe import Recipe
from compat_harness.trainers.trainer import Trainer


@dataclass(frozen=True)
class _Run:
    """One real run, and the pair that it was made for."""

    pair: Pair
    folder: Path
    outcome: Outcome
    environment: Environment


class _StageFailed(SetupError):
    def __init__(self, stage: str, error: HarnessError) -> None:
        super().__init__(error.message, fix=error.fix, log=error.log)
        self.stage = stage


class Runner:
    def __init__(self, settings: Settings, repository: Repository | None, progress: Progress) -> None:
        self.settings = settings
        self.repository = repository
        self.progress = progress
        self._providers: Once[Provider] = Once()
        self._trainers: Once[Trainer] = Once()
        self._packages: Once[Package] = Once()
        self._prepared: Once[None] = Once()
        self._runs: Once[_Run] = Once()

    @property
    def provider(self) -> Provider:
        return self._providers.get(None, lambda: choice.choose(self.settings, self.repository, self.progress))

    @property
    def player_kind(self) -> str:
        try:
            return self.provider.kind
        except SetupError:
            settings = self.settings
            return PREBUILT if settings.player_is_path else UNITY if settings.player == AUTO else settings.player

    def trainer(self, name: str) -> Trainer:
        return self._trainers.get(name, lambda: trainer.resolve(name, self.repository))

    def package(self, name: str) -> Package:
        return self._packages.get(name, lambda: package.resolve(name, self.repository))

    def validate(self, pairs: Sequence[Pair]) -> None:
        """Raise any usage error before any work. What merely cannot be set up becomes that pair's result."""
        trainers = {pair.python for pair in pairs} | set(filter(None, [self.settings.resume_from]))
        lookups: list[tuple[Callable[[str], object], str]] = [(self.package, p.csharp) for p in pairs if p.csharp]
        lookups += [(self.trainer, name) for name in sorted(trainers)]
        for lookup, name in lookups:
            try:
                lookup(name)
            except SetupError:
                continue

    def inputs(self, pair: Pair) -> list[str] | None:
        """Changes whenever the code of either half does. None if the pair cannot be set up."""
        try:
            trainers = [self.trainer(name).identity for name in (pair.python, self.settings.resume_from) if name]
            return trainers + ([self.package(pair.csharp).identity] if pair.csharp else [])
        except SetupError:
            return None

    def blank(self, pair: Pair, check: str) -> Result:
        kind = self.player_kind
        return Result(
            pair.python,
            pair.csharp,
            kind,
            check,
            Verdict.ERROR,
            rerun=rerun.command(pair, check, self.settings, kind),
        )

    def run(self, pair: Pair, check: str, *, alone: bool = False) -> Result:
        """With `alone`, the result comes from a run of this very pair, never from one that it could share."""
        began, blank = time.monotonic(), self.blank(pair, check)
        try:
            result = self._checked(pair, blank, alone)
        except _StageFailed as failure:
            folder = output.new_run_folder(self.settings.output) if failure.log else None
            result = explain.from_error(blank, failure, failure.stage, folder)
            result = replace(result, run_id=folder.name if folder else None)
        except HarnessError:
            raise
        except Exception as bug:
            # Our own fault is no verdict, and must not cost the other cells their reports.
            message = f"This is a bug in compat-harness, not a verdict: {bug!r}"
            result = replace(blank, message=message, stage=check, excerpt=traceback.format_exc(limit=-4).strip())
        return replace(result, seconds=round(time.monotonic() - began, 2))

    def run_or_error(self, pair: Pair, check: str, *, alone: bool = False) -> Result:
        """For one run of many, where a usage error, such as a scene that this revision lacks, must not end the rest."""
        try:
            return self.run(pair, check, alone=alone)
        except UsageError as error:
            return explain.from_error(self.blank(pair, check), error, "resolve", None)

    def _checked(self, pair: Pair, blank: Result, alone: bool) -> Result:
        check = blank.check
        with _stage("resolve"):
            provider, half = self.provider, self.trainer(pair.python)
            csharp = self.package(pair.csharp) if pair.csharp else None
        for note in half.notes:
            self.progress.note(note)
        with ExitStack() as held:
            with (
                _stage("player"),
                self.progress.stage("player", f"{provider.kind}, {_describe(csharp, self.settings)}"),
            ):
                player = self._held_player(held, provider, csharp, single_agent=check == "gym")
            # `load` judges the model that `train` makes, so the two share a run.
            kind = "train" if check == "load" else check
            with _stage(check):
                exercise = partial(self._exercise, pair, kind, half, player)
                run = self._runs.get((half.identity, player.identity, kind), exercise)
                if alone and run.pair != pair:
                    run = self._runs.get((pair, kind), exercise)
                outcome = run.outcome
                if check == "load":
                    with self.progress.stage(check, "the model against what C# loads"):
                        outcome = load.run(outcome, csharp, player, self.settings, run.folder)
        commits = {
            "python": half.snapshot and half.snapshot.commit,
            "csharp": csharp and csharp.tree and csharp.tree.commit,
        }
        result = explain.from_outcome(blank, outcome, half)
        return replace(
            result,
            run_id=run.folder.name,
            notes=[
                *half.notes,
                *run.environment.notes,
                *(player.notes if result.verdict is Verdict.PASS else ()),
            ],
            commits={side: commit for side, commit in commits.items() if commit},
            installed=run.environment.installed,
            shared_with=None if run.pair == pair else asdict(run.pair) | {"run_id": run.folder.name},
        )

    def _exercise(self, pair: Pair, kind: str, half: Trainer, player: Player) -> _Run:
        folder: Path | None = None

        @contextmanager
        def bench(user: Trainer, stage: str) -> Iterator[Bench]:
            nonlocal folder
            with self._environment(Recipe(user, self.settings.deps, with_gym=kind == "gym")) as environment:
                folder = folder or output.new_run_folder(self.settings.output)
                with self.progress.stage(stage, f"trainer {user.name}, run {folder.name}"):
                    yield Bench(user, environment, player, self.settings, folder)

        before = None
        if kind == "resume":
            assert self.settings.resume_from
            with bench(self.trainer(self.settings.resume_from), "train") as earlier:
                before = resume.write_checkpoint(earlier)
        with bench(half, kind) as ready:
            if before:
                outcome = resume.run(ready, earlier.trainer.name, before)
            else:
                outcome = train.run(ready) if kind == "train" else scripted.run(ready, kind)
            return _Run(pair, ready.folder, outcome, ready.environment)

    def _held_player(
        self, held: ExitStack, provider: Provider, csharp: Package | None, *, single_agent: bool
    ) -> Player:
        def prepare() -> None:
            with provider.provide(csharp, single_agent=single_agent):
                pass

        self._prepared.get(("player", csharp and csharp.name, single_agent), prepare)
        return held.enter_context(provider.provide(csharp, single_agent=single_agent))

    @contextmanager
    def _environment(self, recipe: Recipe) -> Iterator[Environment]:
        def prepare() -> None:
            with environments.use(recipe, self.progress):
                pass

        with ExitStack() as held:
            with _stage("install"), self.progress.stage("install", f"trainer {recipe.trainer.name}"):
                # Through `Once`, so that an install that fails is not tried again for every cell.
                self._prepared.get(("trainer", environments.entry_for(recipe)), prepare)
                environment = held.enter_context(environments.use(recipe, self.progress))
            yield environment


@contextmanager
def _stage(name: str) -> Iterator[None]:
    """Name the stage on any set-up failure that has no name yet."""
    try:
        yield
    except (_StageFailed, UsageError):
        raise
    except HarnessError as error:
        raise _StageFailed(name, error) from error
    except OSError as error:
        raise _StageFailed(name, SetupError(f"{error}.")) from error


def _describe(csharp: Package | None, settings: Settings) -> str:
    return f"C# {csharp.name} (protocol {csharp.protocol})" if csharp else settings.player
