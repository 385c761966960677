"""What a Unity project holds of ML-Agents, and which package it has."""

import os
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from compat_harness.compatibility import catalog
from compat_harness.compatibility.catalog import PackageRelease
from compat_harness.compatibility.versions import numbers
from compat_harness.errors import SetupError
from compat_harness.formats import timers
from compat_harness.formats.models import Model, exported
from compat_harness.packages import by_name
from compat_harness.packages.package import Package, catalogued, from_source
from compat_harness.packages.unity_project import HeldPackage, UnityProject
from compat_harness.projects import runs
from compat_harness.projects.project_files import ProjectFiles, is_imported
from compat_harness.projects.runs import Run
from compat_harness.source import places
from compat_harness.trainers.configs import Description, recognition


@dataclass(frozen=True)
class Guess:
    """For a project that does not say which package it has."""

    candidates: list[PackageRelease]
    likeliest: PackageRelease | None
    # Completes "It is most likely package X, ...".
    reason: str = ""


class Contents:
    def __init__(self, project: UnityProject) -> None:
        self.project = project
        self.root = project.root

    @cached_property
    def package(self) -> HeldPackage:
        if self.project.package is None:
            raise SetupError(
                f"The Unity project at {self.root} does not use {places.PACKAGE}.",
                fix="Add ML Agents in Unity's Package Manager.",
            )
        return self.project.package

    @cached_property
    def stated(self) -> Package | None:
        """The package that the project names or holds. None if its version cannot be told."""
        held = self.package
        if held.tree:
            return from_source(held.version or held.origin, held.tree)
        return by_name.published(held.version or "", held.version)

    @property
    def guessed(self) -> Package | None:
        row = self.guess.likeliest
        return catalogued(row, row.version) if row else None

    @cached_property
    def tree(self) -> ProjectFiles:
        return ProjectFiles(self.project)

    @cached_property
    def files(self) -> dict[Path, str]:
        """Each of its own files, with its path in the project."""
        return {file: path for path, file in self.tree.files.items() if self._is_own(path) and file.suffix != ".meta"}

    @cached_property
    def unread(self) -> dict[str, SetupError]:
        """Each place that could not be listed, with why. A file that is listed may still fail when it is read."""
        return {path: error for path, error in sorted(self.tree.out_of_reach.items()) if self._is_own(path)}

    def ending_in(self, *suffixes: str) -> list[Path]:
        return [file for file, path in self.files.items() if path.lower().endswith(suffixes)]

    def imported(self, *suffixes: str) -> list[Path]:
        """The files that Unity itself reads."""
        return [file for file in self.ending_in(*suffixes) if is_imported(self.files[file])]

    def place_of(self, file: Path) -> str:
        return self.files.get(file) or Path(os.path.relpath(file, self.root)).as_posix()

    def _is_own(self, path: str) -> bool:
        return not path.startswith(self._copies_of_the_package)

    @cached_property
    def _copies_of_the_package(self) -> tuple[str, ...]:
        found = [
            path.removesuffix("package.json")
            for path, file in self.tree.files.items()
            if path.endswith("/package.json") and places.is_package_folder(file.parent)
        ]
        if self.package.origin.startswith("Assets/"):
            found += [f"{self.package.origin}/{part}/" for part in ("Scripts", "Editor", "Plugins")]
        return tuple(found)

    @cached_property
    def models(self) -> dict[Path, Model | SetupError]:
        """Each of the agents' models, or why it cannot be read."""
        found: dict[Path, Model | SetupError] = {}
        for path in self.imported(*exported.SUFFIXES):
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
        for path in self.ending_in(*recognition.SUFFIXES):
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

    @property
    def trainer_configs(self) -> list[Path]:
        """Those that can be read."""
        return [path for path, found in self.configs.items() if not isinstance(found, SetupError)]

    @cached_property
    def runs(self) -> list[Run]:
        """The latest last."""
        found = [runs.read(folder) for folder in runs.folders_of(self.files) if folder != self.root.parent]
        return sorted(found, key=lambda run: timers.started_at(run.metadata))

    @cached_property
    def guess(self) -> Guess:
        """The packages that fit its Editor and load the most of its models."""
        readable = [model for model in self.models.values() if isinstance(model, Model)]
        loaded = Counter(row for model in readable for row in exported.loaders(model))
        allowed = [row for row in catalog.packages() if self.editor_is_at_least(row.minimum_unity) is not False]
        most = max((loaded[row] for row in allowed), default=0)
        candidates = [row for row in allowed if loaded[row] == most] if most else []
        played = timers.of_last_play(self.root / "Assets").get(timers.PACKAGE, "")
        if last := catalog.package_with_version(played) or catalog.package_at_or_before(played):
            with_last = [row for row in catalog.packages() if row in candidates or row is last]
            return Guess(with_last, last, f"since its last play in the Editor recorded {played}")
        writers = [run.writers[0] for run in self.runs if run.trainer and run.writers]
        if writers and (partner := catalog.partner_of_trainer(writers[-1])) in (candidates or allowed):
            return Guess(candidates or [partner], partner, "which shipped with the trainer of its latest run")
        partners = [[catalog.partner_of_trainer(row) for row in exported.makers(model)] for model in readable]
        fitting = [[row for row in each if row in candidates] for each in partners]
        if newest := max((each[-1] for each in fitting if each), key=candidates.index, default=None):
            return Guess(candidates, newest, "which shipped with the last trainer that could have made its models")
        return Guess(candidates, None)

    def editor_is_at_least(self, version: str) -> bool | None:
        own, wanted = numbers(self.project.unity_version or ""), numbers(version)
        return None if own is None or wanted is None else own[:2] >= wanted[:2]
