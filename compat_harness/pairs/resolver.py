"""Turns names into trainers and packages, and the settings into a player and checks. Each is done once."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from compat_harness.checks import table as check_table
from compat_harness.checks.check import Check
from compat_harness.compatibility.names import LOCAL, PackageName, TrainerName, parse_package, parse_trainer
from compat_harness.errors import HarnessError, SetupError, UsageError
from compat_harness.packages import by_name
from compat_harness.packages.package import Package, catalogued
from compat_harness.packages.unity_project import ProjectFolder, SeveralProjects
from compat_harness.pairs import pair as partners
from compat_harness.pairs.pair import Pair
from compat_harness.players import table as player_table
from compat_harness.players.player import Provider
from compat_harness.settings import Settings
from compat_harness.source.repository import Repository
from compat_harness.system.once import Once
from compat_harness.system.progress import Progress
from compat_harness.trainers import configs as trainer_config
from compat_harness.trainers import trainer
from compat_harness.trainers.recipe import Recipe
from compat_harness.trainers.trainer import Trainer

if TYPE_CHECKING:
    from compat_harness.projects.training import Training

# The partner of a project that shows no sign of which package it has.
_UNKNOWN_TRAINER = TrainerName("unknown")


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
        self._folders: Once[ProjectFolder | None] = Once()
        self._has_a_project = False
        self._no_partner: SetupError | None = None
        # The release gate sets this before it asks for a trainer.
        self.from_wheels = False

    @property
    def checks(self) -> list[Check]:
        """All that any pair of this command may run."""
        chosen = check_table.chosen(self.settings, self.provider)
        return [check for check in chosen if check.run or self._has_a_project or check.name in self.settings.check]

    def checks_of(self, pair: Pair) -> list[Check]:
        named = set(self.settings.check) - set(self.settings.unasked)
        return [check for check in self.checks if check.name in named or self._concerns(check, pair)]

    def _concerns(self, check: Check, pair: Pair) -> bool:
        """A pair that cannot be set up says so in its other checks."""
        if check.read:
            return pair.csharp is not None and self.project_folder(pair.csharp) is not None
        if check.concerns is None or self.settings.asks_for(check.name):
            return True
        try:
            return check.concerns(self.trainer(pair.python), self.package_to_run(pair.csharp) if pair.csharp else None)
        except HarnessError:
            return False

    def trainer(self, name: TrainerName) -> Trainer:
        if name == _UNKNOWN_TRAINER:
            raise self._no_partner or SetupError("It is not known which trainer to test.", fix="Name it with --python.")
        return self._trainers.get(
            name,
            lambda: trainer.resolve(
                name,
                self.repository,
                self.settings.extra_requirements,
                self.settings.interpreter,
                from_wheels=self.from_wheels,
            ),
        )

    def package(self, name: PackageName) -> Package:
        """As far as it is known without a download."""
        return self._packages.get(name, lambda: by_name.resolve(name, self.repository))

    def package_to_run(self, name: PackageName) -> Package:
        """With its source, if the player needs that."""
        if not self.require_player().needs_source:
            return self.package(name)
        return self.package_with_source(name)

    def package_with_source(self, name: PackageName) -> Package:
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
            package = _of_the_project_here(is_needed=python is None) or package
        if python is not None:
            name = parse_trainer(python)
            return Pair(name, package or self.partner_of_trainer(name))
        if package is not None:
            return Pair(self._partner_in_a_run(package), package)
        raise UsageError(
            "This folder is not in an ML-Agents checkout or a Unity project, so there is nothing to test by default.",
            fix="Give --python, --csharp or both, as in --python=0.15.0, or name a checkout with --repo.",
        )

    def _partner_in_a_run(self, name: PackageName) -> TrainerName:
        """For a project it is the trainer that `identify` recommends."""
        training = self.training(name)
        if training is None:
            return self.partner_of_package(name)
        from compat_harness.projects.recommendation import recommend

        try:
            package: Package | None = self.package(name)
        except SetupError as error:
            # The project can still be read. Its other checks give this error.
            self._no_partner, package = error, training.project.guessed_package
        if package is None:
            return _UNKNOWN_TRAINER
        chosen = recommend(training, package.as_declared)
        return parse_trainer(chosen.trainer.version if chosen else package.release.trainer)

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
        names = list(dict.fromkeys(pair.csharp for pair in pairs if pair.csharp))
        self._has_a_project = any(map(self.project_folder, names))
        if not self._has_a_project and (named := [check.name for check in self.checks if check.read]):
            raise UsageError(
                f"The {named[0]} check needs a Unity project.", fix="Run it in one, or give its folder to --csharp."
            )
        self._adopt_the_projects_config(names)
        if not any(check.run for check in self.checks):
            return
        try:
            self.provider = player_table.choose(self.settings, self.repository, self.progress, _Sources(self, names))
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

    def project_folder(self, name: PackageName) -> ProjectFolder | None:
        """None unless the C# side is a Unity project."""

        def find() -> ProjectFolder | None:
            with suppress(SetupError):
                return self.package(name).project
            with suppress(SetupError):
                return by_name.project_named(name, self.repository)
            return None

        return self._folders.get(name, find) if name.path else None

    def training(self, name: PackageName) -> "Training | None":
        """None unless the C# side is a Unity project."""
        folder = self.project_folder(name)
        if folder is None:
            return None
        # Imported only now, since most runs have no project.
        from compat_harness.projects import training

        return training.of(folder, self.settings.scene)

    def configs_of(self, name: PackageName) -> list[Path]:
        """The user's trainer config, or else those of the project's that fit its agents."""
        if self.settings.trainer_config:
            return [self.settings.trainer_config]
        training = self.training(name)
        return training.fitting_configs([behavior.name for behavior in self.settings.behaviors]) if training else []

    def _adopt_the_projects_config(self, names: Sequence[PackageName]) -> None:
        """A project's own trainer config is a part of the question."""
        if len(names) != 1 or not self._has_a_project:
            return
        with suppress(SetupError):
            training = self.training(names[0])  # Refuses a --scene that the project lacks.
            if training and not self.settings.trainer_config and len(fitting := self.configs_of(names[0])) == 1:
                training.project.config(fitting[0])  # A bad file is refused before anything is installed.
                self.settings = replace(self.settings, trainer_config=fitting[0])
                self.progress.note(f"Using the project's trainer config, {fitting[0]}.")

    def _with_source(self, name: PackageName) -> Package:
        try:
            package = self.package(name)
        except SetupError as no_tag:
            return self._published_in_place_of_tag(name, no_tag)
        return by_name.with_source(package, self.repository, self.progress)

    def _published_in_place_of_tag(self, name: PackageName, no_tag: SetupError) -> Package:
        if name.release is None:
            raise no_tag
        try:
            package = by_name.with_source(catalogued(name.release, name.text), None, self.progress)
        except SetupError as error:
            raise SetupError(f"{no_tag.message} {error.message}", fix=no_tag.fix) from error
        return replace(package, assumptions=(f"{no_tag.message} Published package {package.version} ran instead.",))


class _Sources:
    """The C# of a command's pairs, as `auto` asks about it."""

    def __init__(self, resolver: Resolver, names: Sequence[PackageName]) -> None:
        self._resolver = resolver
        self._names = names

    def are_published(self) -> bool:
        try:
            return all(self._resolver.package(name).catalogued for name in self._names)
        except SetupError:
            return False

    def are_projects(self) -> bool:
        return any(map(self._resolver.project_folder, self._names))

    def fetch(self) -> None:
        for name in self._names:
            self._resolver.package_with_source(name)


def _with_its_own_csharp(python: str | None, csharp: str | None) -> Pair:
    if csharp is not None:
        raise UsageError(
            "--csharp cannot go with a player that is a path: its handshake says what C# it is.",
            fix="Leave --csharp out.",
        )
    if python is None:
        raise UsageError("Name a trainer with --python.", fix="`compat-harness identify PLAYER` says which fit.")
    return Pair.named(python, None)


def _of_the_project_here(*, is_needed: bool) -> PackageName | None:
    """Reports call it by its version. A run that names its trainer can do without a project."""
    try:
        project = ProjectFolder.find(Path.cwd())
    except SeveralProjects as error:
        if is_needed:
            raise UsageError(error.message, fix="Name one of them with --csharp.") from error
        return None
    if project is None or project.package is None:
        return None
    lies_below = project.root.is_relative_to(project.named)
    return PackageName(project.package.version or LOCAL, path=project.named if lies_below else project.root)
