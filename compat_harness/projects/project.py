"""The one reading of a Unity project, which `identify`, `upgrade` and runs share."""

from functools import cached_property
from pathlib import Path

from compat_harness.compatibility.catalog import TrainerRelease
from compat_harness.compatibility.features import IN_A_NETWORK, WITH_MEMORY, Usage
from compat_harness.errors import SetupError
from compat_harness.formats import timers
from compat_harness.formats.models import Model, exported
from compat_harness.formats.scenes import SceneLoader
from compat_harness.packages import by_name
from compat_harness.packages.package import Package, catalogued, from_source
from compat_harness.packages.unity_project import ProjectFolder
from compat_harness.projects import behaviors, guessing, runs, usage
from compat_harness.projects.behaviors import ProjectBehaviors
from compat_harness.projects.files import ProjectFiles, configs_above
from compat_harness.projects.runs import Run
from compat_harness.projects.scene_reader import SceneReader
from compat_harness.trainers import configs
from compat_harness.trainers.configs import Description, TrainerConfig, recognition


class Project:
    """Each part is read when it is first asked for. With `only_scene`, no other scene is read."""

    def __init__(self, folder: ProjectFolder, only_scene: Path | None = None) -> None:
        self.folder = folder
        self.root = folder.root
        self.held_package = folder.required_package()
        self.only_scene = only_scene

    @cached_property
    def stated_package(self) -> Package | None:
        """The package that the project names or holds. None if its version cannot be told."""
        held = self.held_package
        if held.tree:
            return from_source(held.version or held.origin, held.tree)
        return by_name.published(held.version or "", held.version)

    @property
    def guessed_package(self) -> Package | None:
        row = self.guess.likeliest
        return catalogued(row, row.version) if row else None

    @cached_property
    def files(self) -> ProjectFiles:
        return ProjectFiles(self.folder)

    @cached_property
    def scenes(self) -> ProjectBehaviors:
        return behaviors.read(self.files, self.scene_reader)

    @cached_property
    def scene_reader(self) -> SceneReader:
        return SceneReader(self.files, self.loader, self.only_scene)

    @cached_property
    def loader(self) -> SceneLoader:
        return SceneLoader(
            self.files, others=[self.held_package.tree] if self.held_package.tree else [], in_outline=True
        )

    @cached_property
    def usage(self) -> Usage:
        """The features that its agents use, and those for which that could not be read."""
        return usage.of_shapes(self.files, lambda: self.scenes) | self._usage_of_networks()

    def _usage_of_networks(self) -> Usage:
        """Its configs say what it will train. Without one, its models show what it has trained."""
        evidence: list[object] = [*self.files.unread_places.values(), *self.configs.values()]
        usages = [found.written.usage for found in self.configs.values() if isinstance(found, Description)]
        if not usages:
            evidence += self.models.values()
            usages = [model.usage for model in self.models.values() if isinstance(model, Model)]
        used = frozenset(feature for each in usages for feature in each.used & IN_A_NETWORK)
        is_unread = any(isinstance(each, SetupError) for each in evidence)
        return Usage(used) | Usage(unread=WITH_MEMORY.used if is_unread else frozenset())

    @cached_property
    def models(self) -> dict[Path, Model | SetupError]:
        """Each of the agents' models, or why it cannot be read."""
        found: dict[Path, Model | SetupError] = {}
        for path in self.files.imported(*exported.SUFFIXES):
            try:
                found[path] = exported.read(path)
            except exported.ForeignModel:
                continue
            except SetupError as error:
                found[path] = error
        return found

    @cached_property
    def configs(self) -> dict[Path, Description | SetupError]:
        """Each trainer config, or why it cannot be read."""
        found: dict[Path, Description | SetupError] = {}
        for path in (*self.files.ending_in(*recognition.SUFFIXES), *configs_above(self.folder)):
            # A run's own copy of its settings is a record, which nobody gives to a trainer.
            if runs.is_a_record(path) or not recognition.may_be_one(path):
                continue
            try:
                found[path] = recognition.describe(path)
            except recognition.ForeignYaml:
                continue
            except SetupError as error:
                found[path] = error
        return found

    def config(self, path: Path) -> TrainerConfig:
        """Any trainer config, as written. One of its own is not read again, unless it has a mistake."""
        found = self.configs.get(path)
        return found.written if isinstance(found, Description) else configs.read(path)

    @cached_property
    def runs(self) -> list[Run]:
        """Its training runs, oldest first."""
        found = [runs.read(folder) for folder in runs.folders_of(self.files.own) if folder != self.root.parent]
        return sorted(found, key=lambda run: timers.started_at(run.metadata))

    @property
    def latest_trainer(self) -> TrainerRelease | None:
        """The trainer of the latest run that recorded one."""
        return next((run.writers[0] for run in reversed(self.runs) if run.trainer and run.writers), None)

    @cached_property
    def guess(self) -> guessing.Guess:
        readable = [model for model in self.models.values() if isinstance(model, Model)]
        described = [config for config in self.configs.values() if isinstance(config, Description)]
        return guessing.guess(self.folder, self.files, readable, described, self.latest_trainer)
