"""Turns names into trainers and packages, and the settings into a player and checks. Each is done once."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from compat_harness.checks import table as check_table
from compat_harness.checks.check import Check
from compat_harness.compatibility.names import LOCAL, PackageName, TrainerName, parse_package, parse_trainer
from compat_harness.config.settings import AUTO, Settings
from compat_harness.errors import HarnessError, SetupError, UsageError
from compat_harness.pairs import pair as partners
from compat_harness.pairs.pair import Pair
from compat_harness.players import named_package
from compat_harness.players import table as player_table
from compat_harness.players.package import Package, catalogued
from compat_harness.players.player import Provider
from compat_harness.source.repository import Repository
from compat_harness.source.unity_project import UnityProject
from compat_harness.system.once import Once
from compat_harness.system.progress import Progress
from compat_harness.trainers import config as trainer_config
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
        self._packages_with_source: Once[Package] = Once()

    @property
    def checks(self) -> list[Check]:
        return check_table.chosen(self.settings, self.provider)

    def trainer(self, name: TrainerName) -> Trainer:
        return self._trainers.get(
            name,
            lambda: trainer.resolve(name, self.repository, self.settings.extra_requirements, self.settings.interpreter),
        )

    def package(self, name: PackageName) -> Package:
        """As far as it is known without a download."""
        return self._packages.get(name, lambda: named_package.resolve(name, self.repository))

    def package_to_run(self, name: PackageName) -> Package:
        """With its source, if the player needs that."""
        if not self.require_player().needs_source:
            return self.package(name)
        return self._packages_with_source.get(name, lambda: self._with_source(name))

    def first_trainer(self, check: Check) -> Trainer | None:
        """The trainer of the check's `first_run`, if it has one."""
        if check.first_run is None or check.needs_option is None:
            return None
        return self.trainer(parse_trainer(getattr(self.settings, check.needs_option.setting)))

    def recipe(self, half: Trainer, *, with_gym: bool = False) -> Recipe:
        # What --with adds may be compiled against torch's usual build.
        return Recipe(half, self.settings.deps, with_gym, cpu_torch=not half.extras and not self._asks_for_a_gpu)

    @cached_property
    def _asks_for_a_gpu(self) -> bool:
        """A config that cannot be read is left for its check to report."""
        with suppress(HarnessError):
            return bool(self.settings.trainer_config and trainer_config.read(self.settings.trainer_config).device)
        return False

    def require_player(self) -> Provider:
        if self._no_player:
            raise self._no_player.with_traceback(None)
        return self.provider

    def complete(self, python: str | None, csharp: str | None) -> Pair:
        """The pair, with the side that was left out filled in."""
        checkout = self.repository if self.repository and not self.repository.bare else None
        if python is None and checkout and checkout.has_trainer:
            python = LOCAL
        if not self.provider.takes_package:
            return _with_its_own_csharp(python, csharp)
        package = parse_package(csharp) if csharp else None
        if checkout:
            package = package or parse_package(LOCAL)
        elif self.repository is None and (package is None or package.is_local):
            package = _of_the_enclosing_project() or package
        if python is not None:
            name = parse_trainer(python)
            return Pair(name, package or self.partner_of_trainer(name))
        if package is not None:
            return Pair(self.partner_of_package(package), package)
        raise UsageError(
            "This folder is not in an ML-Agents checkout or a Unity project, so there is nothing to test by default.",
            fix="Give --python, --csharp or both, as in --python=0.15.0, or name a checkout with --repo.",
        )

    def partner_of_trainer(self, name: TrainerName) -> PackageName:
        if name.path:
            return partners.partner_of_version(self.trainer(name).version)
        return partners.partner_of_trainer(name)

    def partner_of_package(self, name: PackageName) -> TrainerName:
        has_trainer = self.repository is not None and self.repository.has_trainer
        if name.release or (has_trainer and name.path is None and self.package(name).tree is not None):
            return partners.partner_of_package(name)
        return parse_trainer(self.package(name).release.trainer)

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
        has_source = self.settings.player != AUTO or all(map(self._has_source, {pair.csharp for pair in pairs}))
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

    def _has_source(self, name: PackageName | None) -> bool:
        """A package that cannot be set up fails on any player, so it does not sway the choice of one."""
        try:
            return name is None or named_package.has_source_here(self.package(name), self.repository)
        except SetupError:
            return True

    def _with_source(self, name: PackageName) -> Package:
        try:
            package = self.package(name)
        except SetupError as no_tag:
            return self._published_in_place_of_tag(name, no_tag)
        return named_package.with_source(package, self.repository, self.progress)

    def _published_in_place_of_tag(self, name: PackageName, no_tag: SetupError) -> Package:
        """Only for a player that was named: `auto` downloads nothing."""
        if name.release is None or self.settings.player == AUTO:
            raise no_tag
        try:
            package = named_package.with_source(catalogued(name.release, name.text), None, self.progress)
        except SetupError as error:
            raise SetupError(f"{no_tag.message} {error.message}", fix=no_tag.fix) from error
        return replace(package, assumptions=(f"{no_tag.message} Published package {package.version} ran instead.",))


def _with_its_own_csharp(python: str | None, csharp: str | None) -> Pair:
    if csharp is not None:
        raise UsageError(
            "--csharp cannot go with a player that is a path: its handshake says what C# it is.",
            fix="Leave --csharp out.",
        )
    if python is None:
        raise UsageError("Name a trainer with --python.", fix="`compat-harness identify PLAYER` says which fit.")
    return Pair.named(python, None)


def _of_the_enclosing_project() -> PackageName | None:
    """Reports call it by its version."""
    project = UnityProject.enclosing(Path.cwd())
    if project is None or project.package is None:
        return None
    return PackageName(project.package.version or LOCAL, path=project.root)
