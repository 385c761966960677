"""Turns names into trainers and packages, and the settings into a player and checks. Each is done once."""

from collections.abc import Sequence
from contextlib import suppress

from compat_harness.checks import table as check_table
from compat_harness.checks.check import Check
from compat_harness.config.settings import Settings
from compat_harness.errors import SetupError, UsageError
from compat_harness.pairs import pair as partners
from compat_harness.pairs.pair import Pair
from compat_harness.players import package
from compat_harness.players import table as player_table
from compat_harness.players.package import Package
from compat_harness.players.player import Provider
from compat_harness.releases.names import LOCAL, PackageName, TrainerName, parse_package, parse_trainer
from compat_harness.source.repository import Repository
from compat_harness.system.once import Once
from compat_harness.system.progress import Progress
from compat_harness.trainers import trainer
from compat_harness.trainers.recipe import Recipe
from compat_harness.trainers.trainer import Trainer


class Resolver:
    def __init__(self, settings: Settings, repository: Repository | None, progress: Progress) -> None:
        self.settings = settings
        self.repository = repository
        self.progress = progress
        # Until `validate` has chosen, and whenever no player can be had, results name this one.
        self.provider: Provider = player_table.named(settings, repository, progress)
        self._no_player: SetupError | None = None
        self._trainers: Once[Trainer] = Once()
        self._packages: Once[Package] = Once()

    @property
    def checks(self) -> list[Check]:
        return check_table.chosen(self.settings, self.provider)

    def trainer(self, name: TrainerName) -> Trainer:
        return self._trainers.get(
            name,
            lambda: trainer.resolve(name, self.repository, self.settings.extra_requirements, self.settings.interpreter),
        )

    def package(self, name: PackageName) -> Package:
        return self._packages.get(name, lambda: package.resolve(name, self.repository))

    def first_trainer(self, check: Check) -> Trainer | None:
        """The trainer of the check's `first_run`, if it has one."""
        if check.first_run is None or check.needs_option is None:
            return None
        return self.trainer(parse_trainer(getattr(self.settings, check.needs_option.setting)))

    def recipe(self, half: Trainer, *, with_gym: bool = False) -> Recipe:
        return Recipe(half, self.settings.deps, with_gym)

    def require_player(self) -> Provider:
        if self._no_player:
            raise self._no_player.with_traceback(None)
        return self.provider

    def complete(self, python: str | None, csharp: str | None) -> Pair:
        """The pair, with the side that was left out filled in."""
        in_checkout = self.repository is not None and not self.repository.bare
        if not self.provider.takes_package:
            if csharp is not None:
                raise UsageError(
                    "--csharp cannot go with a player that is a path: its handshake says what C# it is.",
                    fix="Leave --csharp out.",
                )
            if python is None and not in_checkout:
                fix = "`compat-harness identify PLAYER` says which fit."
                raise UsageError("Name a trainer with --python.", fix=fix)
            return Pair.named(python or LOCAL, None)
        if in_checkout:
            return Pair.named(python or LOCAL, csharp or LOCAL)
        if python is not None:
            name = parse_trainer(python)
            return Pair(name, parse_package(csharp) if csharp else self.partner_of_trainer(name))
        if csharp is not None:
            return Pair(self.partner_of_package(parse_package(csharp)), parse_package(csharp))
        raise UsageError(
            "This folder is not in an ML-Agents checkout, so there is nothing to test by default.",
            fix="Give --python, --csharp or both, as in --python=0.15.0, or name a checkout with --repo.",
        )

    def partner_of_trainer(self, name: TrainerName) -> PackageName:
        if name.path:
            return partners.partner_of_version(self.trainer(name).version)
        return partners.partner_of_trainer(name)

    def partner_of_package(self, name: PackageName) -> TrainerName:
        return partners.partner_of_package(name)

    def check_names(self, pairs: Sequence[Pair]) -> None:
        """Raises a usage error for a name that means nothing. What merely cannot be set up is left for its result."""
        packages = list(dict.fromkeys(pair.csharp for pair in pairs if pair.csharp))
        for package_name in packages:
            with suppress(SetupError):
                self.package(package_name)
        for trainer_name in dict.fromkeys(pair.python for pair in pairs):
            with suppress(SetupError):
                self.trainer(trainer_name)

    def validate(self, pairs: Sequence[Pair]) -> None:
        """Chooses the player for these pairs, and raises any usage error before any work."""
        self.check_names(pairs)
        has_source = self.repository is not None
        try:
            self.provider = player_table.choose(self.settings, self.repository, self.progress, has_source=has_source)
        except SetupError as error:
            self._no_player = error
        for check in self.checks:
            with suppress(SetupError):
                self.first_trainer(check)

    def code_of(self, pair: Pair) -> list[str] | None:
        """Changes whenever the code of either half does. None if the pair cannot be set up."""
        try:
            identities = [half.identity for half in self.trainers_of(pair)]
            if pair.csharp:
                identities.append(self.package(pair.csharp).identity)
        except SetupError:
            return None
        return identities

    def trainers_of(self, pair: Pair) -> list[Trainer]:
        """Every trainer that the checks of this pair run."""
        others = (self.first_trainer(check) for check in self.checks)
        return [self.trainer(pair.python), *filter(None, others)]
