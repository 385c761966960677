"""The one reading of a Unity project, which `identify`, `upgrade` and runs share."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from compat_harness.compatibility import catalog, editors, models
from compat_harness.compatibility.catalog import PackageRelease, TrainerRelease
from compat_harness.compatibility.features import WITH_MEMORY, Usage
from compat_harness.errors import SetupError
from compat_harness.formats import timers
from compat_harness.formats.models import Model, exported
from compat_harness.packages import by_name
from compat_harness.packages.package import Package, catalogued, from_source
from compat_harness.packages.unity_project import ProjectFolder
from compat_harness.projects import behaviors, runs, usage
from compat_harness.projects.behaviors import ProjectBehaviors
from compat_harness.projects.files import ProjectFiles
from compat_harness.projects.runs import Run
from compat_harness.trainers import configs
from compat_harness.trainers.configs import Description, recognition


@dataclass(frozen=True)
class Guess:
    """For a project that does not say which package it has."""

    candidates: list[PackageRelease]
    likeliest: PackageRelease | None
    # Completes "It is most likely package X, ...".
    reason: str = ""


class Project:
    """Each part is read when it is first asked for. With `only_scene`, no other scene is read."""

    def __init__(self, folder: ProjectFolder, only_scene: Path | None = None) -> None:
        self.folder = folder
        self.root = folder.root
        self.held_package = folder.required_package()
        self._only_scene = only_scene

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
        return behaviors.read(self.files, self.held_package.tree, self._only_scene)

    @cached_property
    def usage(self) -> Usage:
        """The features that its agents use, and those for which that could not be read."""
        return usage.of_sensors(self.files, lambda: self.scenes) | self._memory_usage()

    def _memory_usage(self) -> Usage:
        """Its configs say what it will train. Without one, its models show what it has trained."""
        evidence: list[object] = [*self.files.unread_places.values(), *self.configs.values()]
        if readable := [path for path, found in self.configs.items() if not isinstance(found, SetupError)]:
            has_memory = any(configs.read(path).has_memory for path in readable)
        else:
            evidence += self.models.values()
            has_memory = any(isinstance(model, Model) and model.traits.has_memory for model in self.models.values())
        if has_memory:
            return WITH_MEMORY
        return Usage(unread=WITH_MEMORY.used) if any(isinstance(each, SetupError) for each in evidence) else Usage()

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
        for path in self.files.ending_in(*recognition.SUFFIXES):
            # A run's own copy of its settings is a record, which nobody gives to a trainer.
            if (path.name == "configuration.yaml" and runs.is_run(path.parent)) or not recognition.may_be_one(path):
                continue
            try:
                found[path] = recognition.describe(path)
            except recognition.ForeignYaml:
                continue
            except SetupError as error:
                found[path] = error
        return found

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
    def guess(self) -> Guess:
        """The packages that fit its Editor and load the most of its models."""
        readable = [model for model in self.models.values() if isinstance(model, Model)]
        loaded = Counter(row for model in readable for row in models.loaders(model.traits))
        editor = self.folder.unity_version
        allowed = [row for row in catalog.packages() if editors.is_new_enough(editor, row.minimum_unity) is not False]
        most = max((loaded[row] for row in allowed), default=0)
        candidates = [row for row in allowed if loaded[row] == most] if most else []
        played = timers.of_last_play(self.root / "Assets").get(timers.PACKAGE, "")
        if last := catalog.package_with_version(played) or catalog.package_at_or_before(played):
            with_last = [row for row in catalog.packages() if row in candidates or row is last]
            return Guess(with_last, last, f"since its last play in the Editor recorded {played}")
        if self.latest_trainer and (partner := catalog.partner_of_trainer(self.latest_trainer)) in (
            candidates or allowed
        ):
            return Guess(candidates or [partner], partner, "which shipped with the trainer of its latest run")
        makers = [models.makers(model.style, model.version) for model in readable]
        fitting = [[row for row in map(catalog.partner_of_trainer, each) if row in candidates] for each in makers]
        if newest := max((each[-1] for each in fitting if each), key=candidates.index, default=None):
            return Guess(candidates, newest, "which shipped with the last trainer that could have made its models")
        return Guess(candidates, None)
