"""What goes into a trainer's environment, and the steps that put it there."""

import datetime
import re
import sys
from dataclasses import dataclass
from pathlib import Path

from compat_harness.errors import SetupError
from compat_harness.releases import catalog
from compat_harness.source import places
from compat_harness.system import platforms, process
from compat_harness.trainers import uv
from compat_harness.trainers.interpreters import Interpreter
from compat_harness.trainers.trainer import Trainer

RELEASE = "release"
LATEST = "latest"
PINS = Path(__file__).with_name("pins")
# Earlier setuptools cannot make an editable install.
_EDITABLE_SETUPTOOLS_DATE = "2023-08-10"


@dataclass(frozen=True)
class Recipe:
    trainer: Trainer
    deps: str = RELEASE
    with_gym: bool = False

    @property
    def python(self) -> str:
        ours = self.trainer.release.python
        declared = self.trainer.snapshot.python_requires if self.trainer.snapshot else None
        if not declared:
            return ours
        from packaging.specifiers import InvalidSpecifier, SpecifierSet

        known = [f"3.{minor}.{patch}" for minor in range(7, 20) for patch in range(30)]
        try:
            allowed = set(SpecifierSet(declared).filter(known))
        except InvalidSpecifier as error:
            raise SetupError(f"python_requires={declared!r} in setup.py is not a version range.") from error
        fitting = set(SpecifierSet(ours).filter(known))
        return ours if fitting <= allowed else f"{ours},{declared}" if fitting & allowed else declared

    @property
    def date(self) -> str | None:
        """The day after which nothing that was published may be installed."""
        if self.deps != RELEASE:
            return None if self.deps == LATEST else self.deps
        known = self.trainer.catalogued or self.trainer.snapshot
        return self.trainer.release.dependencies_as_of if known else None

    @property
    def editable_folders(self) -> list[str]:
        present = self.trainer.snapshot.distributions if self.trainer.snapshot else ()
        return [folder for folder in present if self.with_gym or folder != places.GYM_DISTRIBUTION]

    @property
    def requirements(self) -> list[str]:
        release = self.trainer.release
        extras = [] if self.deps == LATEST else list(release.extra_requirements)
        if self.trainer.snapshot:
            return extras
        names = [
            "mlagents",
            *([release.gym_distribution] if self.with_gym and release.gym_distribution else []),
        ]
        return [*(f"{name}=={self.trainer.version}" for name in names), *extras]

    @property
    def overrides(self) -> tuple[str, ...]:
        """Requirements that replace those which the gym wrapper declares."""
        release = self.trainer.release
        apart = places.GYM_DISTRIBUTION in self.editable_folders if self.trainer.snapshot else release.gym_distribution
        return release.gym_overrides if self.with_gym and apart else ()

    @property
    def pin_files(self) -> list[Path]:
        """The pinned sets for this trainer's release, whether or not they are what it installs first."""
        version = self.trainer.release.version
        files = [PINS / f"{version}.txt", *([PINS / f"{version}-gym.txt"] if self.with_gym else [])]
        return [file for file in files if self.deps == RELEASE and file.exists()]

    @property
    def inputs(self) -> list[str]:
        """Everything that the environment depends on, as lines that a person can compare."""
        # Tomorrow's `latest` is another set, and yesterday's must not answer for it.
        today = datetime.date.today().isoformat()
        day = self.date if self.deps == RELEASE else min(self.date or today, today)
        lines = [f"Python {self.python}", f"dependencies as of {day or 'the first install'}", *self.requirements]
        if snapshot := self.trainer.snapshot:
            return lines + [line for folder in self.editable_folders for line in snapshot.install_inputs[folder]]
        return lines + (_pins(self.pin_files) if self.trainer.catalogued else [])

    def check_platform(self) -> None:
        machine, release = platforms.current().machine, self.trainer.release
        if machine in release.no_build_for:
            later = next((row.version for row in catalog.trainers() if machine not in row.no_build_for), None)
            alternative = f", or use trainer {later} or later" if later else ""
            raise SetupError(
                f"The libraries of trainer {self.trainer.version} have no build for {machine}.",
                fix=f"Run on an x86-64 machine or in an x86-64 container{alternative}.",
            )

    def install(self, interpreter: Interpreter, environment: Path, log: Path, *, for_user: bool = False) -> list[str]:
        """Make the environment, and give notes on anything that was not done as planned.

        Editable sources are expected in `src` beside it. A user's environment gets pip, and files of its own.
        """
        virtualenv = [sys.executable, "-E", "-m", "virtualenv", "--no-seed", "--app-data", str(log.parent / "app-data")]
        if process.run([*virtualenv, "--python", interpreter.path, environment], log=log) != 0:
            raise SetupError(f"Could not make a virtualenv with {interpreter.path}.", log=log)
        python = platforms.current().program(environment, "python")
        common = ["install", "--python", str(python), *(["--link-mode=copy"] if for_user else [])]
        builds_in_place = self._install_build_tools(common, log)
        common += self.requirements + (["pip"] if for_user else [])
        common += [f"--editable=src/{folder}" for folder in self.editable_folders]
        if self.overrides:
            (log.parent / "overrides.txt").write_text("\n".join(self.overrides))
            common.append("--override=overrides.txt")
        for arguments, note in self._attempts(log.parent, builds_in_place):
            if uv.pip([*common, *arguments], log=log):
                return [note] if note else []
        raise SetupError(f"Could not install trainer {self.trainer.name}.", log=log)

    def _install_build_tools(self, install: list[str], log: Path) -> bool:
        """Early sets hold ten source distributions, and an isolated build of each nearly doubles the install."""
        tools = [pin for pin in _pins(self.pin_files) if pin.startswith(("setuptools==", "wheel=="))]
        return self.trainer.catalogued and len(tools) == 2 and uv.pip([*install, *tools], log=log)

    def _attempts(self, folder: Path, builds_in_place: bool) -> list[tuple[list[str], str | None]]:
        by_date = [f"--exclude-newer={self.date}T23:59:59Z"] if self.date else []
        if self.trainer.snapshot and self.date and self.date < _EDITABLE_SETUPTOOLS_DATE:
            by_date.append(f"--exclude-newer-package=setuptools={_EDITABLE_SETUPTOOLS_DATE}")
        if not self.pin_files or not (self.trainer.catalogued or self.trainer.snapshot):
            return [(by_date, None)]
        # uv splits some path arguments at spaces, so it gets plain names in its working folder.
        pins = [pin for pin in _pins(self.pin_files) if not re.match(r"mlagents|gym-unity", pin)]
        (folder / "pins.txt").write_text("\n".join(pins))
        (folder / "build-pins.txt").write_text("\n".join(_pins([PINS / "build.txt"])))
        version, building = self.trainer.release.version, "--build-constraint=build-pins.txt"
        if self.trainer.snapshot:
            note = f"Dependencies would not resolve as of {self.date}, so the set pinned for {version} bounds them."
            return [(by_date, None), (["--constraint=pins.txt", building], note)]
        note = f"The set pinned for {version} would not install here, so dependencies are as of {self.date}."
        return [
            (["--requirement=pins.txt", "--no-build-isolation" if builds_in_place else building], None),
            (by_date, note),
        ]


def _pins(files: list[Path]) -> list[str]:
    return [line for file in files for line in file.read_text().splitlines() if line and not line.startswith("#")]
