"""The steps that turn a recipe into a virtualenv."""

import re
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from compat_harness.errors import SetupError
from compat_harness.system import logs, platforms, process, trust
from compat_harness.system.text import listed
from compat_harness.trainers import attempts, installed, pip_settings, pythons, torch_builds, uv
from compat_harness.trainers.installed import name_in
from compat_harness.trainers.interpreters import Interpreter
from compat_harness.trainers.recipe import LATEST, RELEASE, Recipe

_TRAINER_DISTRIBUTIONS = ("mlagents", "mlagents-envs", "gym-unity")


@dataclass(frozen=True)
class Installed:
    versions: dict[str, str]
    # Notes on anything that was installed differently from what the user would expect.
    notes: list[str]
    # Whether torch's CPU build was put in place of the usual one.
    took_cpu_torch: bool


@dataclass(frozen=True)
class Installation:
    """Working files go beside the log, and editable sources are expected in `src` there."""

    recipe: Recipe
    environment: Path
    log: Path
    # The user's environment gets pip, and copies of files where ours share them with the cache.
    for_user: bool = False

    def run(self, interpreter: Interpreter) -> Installed:
        with ThreadPoolExecutor(1) as meanwhile:
            meanwhile.submit(pip_settings.read)  # An error here is raised again by the first install.
            make_virtualenv(interpreter, self.environment, self.log)
        has_build_tools = self._install_build_tools()
        torch = self._torch_to_replace(has_build_tools)
        has_cpu_torch = torch is not None and self._install_cpu_torch(torch)
        notes = self._install_trainer(has_build_tools, has_cpu_torch) + self._departures(interpreter)
        if torch and not has_cpu_torch:
            notes.append(self._describe_missing_cpu_torch(torch))
        before = installed.versions(self.environment)
        if self.recipe.trainer.extras:
            self._install_extras(before)
        after = installed.versions(self.environment)
        changed = [name for name in sorted(after) if after[name] != before.get(name)]
        if self.recipe.trainer.extras:
            notes.append(_describe_changes(changed, before, after))
        return Installed({"python": interpreter.version} | installed.reported(after, changed), notes, has_cpu_torch)

    def reinstall_folders(self) -> None:
        """After an edit to a --with folder that leaves its requirements as they were."""
        self._install_folders(["--no-deps", "--reinstall"])

    @property
    def _wanted(self) -> list[str]:
        editable = [f"--editable=src/{folder}" for folder in self.recipe.editable_folders]
        return self.recipe.requirements + editable + (["pip"] if self.for_user else [])

    @property
    def _torch_log(self) -> Path:
        """A separate log, so that a harmless failure here is never taken for the cause of a later one."""
        return self.log.with_name("torch.log")

    def _torch_to_replace(self, has_build_tools: bool) -> str | None:
        if not torch_builds.tries_cpu(self.recipe):
            return None
        first = attempts.for_recipe(self.recipe, self.log.parent, has_build_tools=has_build_tools)[0]
        command = self._command(self._wanted + first.arguments)
        return torch_builds.version_to_replace(self.recipe, command, self._torch_log)

    def _install_cpu_torch(self, version: str) -> bool:
        """Installs torch first and alone, so that its index supplies nothing else. Later steps keep that build."""
        arguments = ["--no-deps", f"torch=={version}{torch_builds.CPU_SUFFIX}"]
        return bool(
            replace(self, log=self._torch_log)._install(arguments, every_source=True, index=torch_builds.index())
        )

    def _describe_missing_cpu_torch(self, version: str) -> str:
        note = f"The CPU build of torch {version} could not be had from its index ({torch_builds.VARIABLE})."
        is_refused = trust.is_refused_in(logs.lines(self._torch_log))
        return f"{note} This machine does not trust that server's certificate." if is_refused else note

    def _install_trainer(self, has_build_tools: bool, has_cpu_torch: bool) -> list[str]:
        recipe, folder = self.recipe, self.log.parent
        for attempt in attempts.for_recipe(
            recipe, folder, has_build_tools=has_build_tools, has_cpu_torch=has_cpu_torch
        ):
            if done := self._install(self._wanted + attempt.arguments, every_source=recipe.deps == LATEST):
                return [*filter(None, [attempt.note]), *done.notes]
        fix = None
        if recipe.on_another_python:
            fix = "That Python may be newer than the trainer's dependencies. Choose another, or give a later --deps."
        raise SetupError(f"Could not install trainer {recipe.trainer.name}.", fix=fix, log=self.log)

    def _install_build_tools(self) -> bool:
        """Early sets hold ten source distributions, and an isolated build of each nearly doubles the install."""
        tools = [pin for pin in self.recipe.pins if name_in(pin) in ("setuptools", "wheel")]
        return self.recipe.trainer.catalogued and len(tools) == 2 and bool(self._install(tools))

    def _install_extras(self, present: dict[str, str]) -> None:
        """A step of its own, because an extra may be newer than the trainer. uv changes only what it must."""
        recipe = self.recipe
        asked = [extra.requirement for extra in recipe.trainer.extras if extra.requirement]
        named = {name_in(requirement) for requirement in asked}
        # Naming the trainer again keeps it in place, and keeps its own requirements in force.
        kept = [f"{name}=={present[name]}" for name in _TRAINER_DISTRIBUTIONS if name in present]
        kept += [line for line in recipe.corrections if name_in(line) not in named]
        overrides = [line for line in recipe.overrides if name_in(line) not in named]
        arguments = asked + kept + attempts.file_argument("--override", self.log.with_name("overrides.txt"), overrides)
        if recipe.deps != RELEASE:
            arguments += attempts.date_arguments(recipe)
        if any(extra.sources for extra in recipe.trainer.extras):
            self._install_folders(arguments)
        elif not self._install(arguments, every_source=True):
            raise self._extras_failed()

    def _install_folders(self, arguments: list[str]) -> None:
        """From copies, because a build writes into the folder that it is given."""
        copies = self.log.with_name("with")
        shutil.rmtree(copies, ignore_errors=True)
        folders = []
        for index, extra in enumerate(self.recipe.trainer.extras):
            if extra.sources:
                # uv keeps what it built from a path, so other content gets another path.
                folder = f"./{copies.name}/{index}-{extra.sources.digest[:12]}"
                extra.sources.write(self.log.parent / folder)
                folders.append(folder)
        done = self._install(folders + arguments, every_source=True)
        if not done and logs.first_match(self.log, "No module named"):
            # The setup.py of a trainer plugin imports mlagents, which an isolated build cannot see.
            done = self._install(["setuptools", "wheel"]) and self._install(
                [*folders, *arguments, "--no-build-isolation"], every_source=True
            )
        if not done:
            raise self._extras_failed()
        shutil.rmtree(copies)

    def _extras_failed(self) -> SetupError:
        trainer = self.recipe.trainer
        return SetupError(
            f"Could not add {listed([extra.text for extra in trainer.extras])} to trainer {trainer.name}.",
            fix="Each --with must exist, build, and agree with the trainer's own requirements.",
            log=self.log,
        )

    def _command(self, arguments: list[str]) -> list[str]:
        python = platforms.current().program(self.environment, "python")
        return ["install", "--python", str(python), *arguments, *(["--link-mode=copy"] if self.for_user else [])]

    def _install(self, arguments: list[str], *, every_source: bool = False, index: str | None = None) -> uv.Done | None:
        command = self._command(arguments)
        self.log.touch()
        began = self.log.stat().st_mtime  # On the file system's own clock.
        done = uv.pip(command, log=self.log, every_source=every_source, index=index)
        # uv links to the files that it has unpacked before, and does not check them.
        if done and (damaged := installed.damaged(self.environment, began=began)):
            uv.forget(damaged, log=self.log)
            again = command + [f"--reinstall-package={name}" for name in damaged]
            return uv.pip(again, log=self.log, every_source=every_source, index=index) and done
        return done

    def _departures(self, interpreter: Interpreter) -> list[str]:
        """Notes on where this environment is not what the trainer's own requirements would give."""
        recipe, notes = self.recipe, []
        # A correction with a marker only adds what the trainer tells its users to install themselves.
        bounds = [line for line in recipe.corrections if ";" not in line]
        if bounds and recipe.trainer.snapshot:
            notes.append(f"This release needs {listed(bounds)}, which was added to what setup.py asks for.")
        if overrides := recipe.machine_overrides:
            notes.append(f"The usual versions have no wheels for {recipe.machine}, so it has {listed(overrides)}.")
        if recipe.on_another_python:
            notes.append(self._describe_python(interpreter))
        return notes

    def _describe_python(self, interpreter: Interpreter) -> str:
        recipe = self.recipe
        usual = recipe.trainer.release.python
        note = f"This trainer usually runs on Python {usual}, so on {interpreter.version} no pinned set was used."
        for folder in installed.site_packages(self.environment):
            for metadata in folder.glob("mlagents-*.dist-info/METADATA"):
                declared = re.search(r"^Requires-Python: (.+)", metadata.read_text(encoding="utf-8"), re.M)
                # uv ignores the upper end of this range.
                if declared and interpreter.version not in pythons.versions_in(declared[1]):
                    note += f" pip would refuse to install it, because it declares Python {declared[1]}."
        return note


def make_virtualenv(interpreter: Interpreter, folder: Path, log: Path) -> None:
    options = ["--no-seed", "--no-vcs-ignore", "--app-data", str(log.with_name("app-data"))]
    command = [sys.executable, "-E", "-m", "virtualenv", *options, "--python", str(interpreter.path), str(folder)]
    if process.run(command, log=log) != 0:
        raise SetupError(f"Could not make a virtualenv with {interpreter.path}.", log=log)


def _describe_changes(changed: list[str], before: dict[str, str], after: dict[str, str]) -> str:
    words = [f"{name} {after[name]}" + (f" in place of {before[name]}" if name in before else "") for name in changed]
    return f"--with installed {listed(words)}." if words else "--with changed the version of no package."
