"""What goes into a trainer's environment."""

import datetime
from dataclasses import dataclass, field
from pathlib import Path

from compat_harness.compatibility import catalog
from compat_harness.errors import SetupError
from compat_harness.source import places
from compat_harness.system import platforms
from compat_harness.trainers import pythons
from compat_harness.trainers.trainer import Trainer

RELEASE = "release"
LATEST = "latest"
PINS = Path(__file__).with_name("pins")
# The machine that the pinned sets were resolved for.
PINNED_MACHINE = "linux-x86_64"


@dataclass(frozen=True)
class Recipe:
    trainer: Trainer
    deps: str = RELEASE
    with_gym: bool = False
    machine: str = field(default_factory=lambda: platforms.current().machine)
    # Whether torch's CPU build is enough. `inputs` leaves this out, since the usual build works in either case.
    cpu_torch: bool = True

    @property
    def python(self) -> str:
        """The release's usual range, as far as the trainer's setup.py and --interpreter allow."""
        usual = self.trainer.release.python
        required = self.trainer.snapshot.python_requires if self.trainer.snapshot else None
        if required and not pythons.versions_in(required):
            raise SetupError(f"python_requires={required!r} in setup.py is not a range with Python 3.7 or later in it.")
        if chosen := self.trainer.interpreter:
            required = pythons.narrowed(required, chosen.versions) if required else chosen.versions
        return pythons.narrowed(usual, required) if required else usual

    @property
    def on_another_python(self) -> bool:
        """Whether --interpreter chose a Python that the pinned set was not made for."""
        if self.trainer.interpreter is None:
            return False
        return not pythons.versions_in(self.python) <= pythons.versions_in(self.trainer.release.python)

    @property
    def date(self) -> str | None:
        """Only packages that were published by this day may be installed."""
        if self.deps == LATEST:
            return None
        if self.deps != RELEASE:
            return self.deps
        if self.trainer.catalogued or self.trainer.snapshot:
            return self.trainer.own_date or self.trainer.release.dependencies_as_of
        return None

    @property
    def editable_folders(self) -> list[str]:
        present = self.trainer.snapshot.distributions if self.trainer.snapshot else ()
        return [folder for folder in present if self.with_gym or folder != places.GYM_DISTRIBUTION]

    @property
    def corrections(self) -> list[str]:
        """Requirements that the release needs and does not declare."""
        return [] if self.deps == LATEST else list(self.trainer.release.extra_requirements)

    @property
    def requirements(self) -> list[str]:
        if self.trainer.snapshot:
            return self.corrections
        gym = self.trainer.release.gym_distribution if self.with_gym else None
        names = ["mlagents", gym] if gym else ["mlagents"]
        return [f"{name}=={self.trainer.version}" for name in names] + self.corrections

    @property
    def machine_overrides(self) -> list[str]:
        """Versions that replace those which have no wheel for this machine."""
        return list(self.trainer.release.overrides_for.get(self.machine, ()))

    @property
    def overrides(self) -> list[str]:
        """Requirements that replace those which the trainer or its gym wrapper declares."""
        release = self.trainer.release
        if self.trainer.snapshot:
            installs_wrapper = places.GYM_DISTRIBUTION in self.editable_folders
        else:
            installs_wrapper = self.with_gym and release.gym_distribution is not None
        return self.machine_overrides + (list(release.gym_overrides) if installs_wrapper else [])

    @property
    def pin_files(self) -> list[Path]:
        """The files of pins for this release. An install from source uses them only if resolving by date fails."""
        if self.deps != RELEASE or self.on_another_python:
            return []
        version = self.trainer.release.version
        names = [version, f"{version}-gym"] if self.with_gym else [version]
        return [file for name in names if (file := PINS / f"{name}.txt").exists()]

    @property
    def pins(self) -> list[str]:
        return [pin for file in self.pin_files for pin in pins_in(file)]

    @property
    def brings_cuda(self) -> bool:
        """Whether the usual torch of this release depends on CUDA's libraries here."""
        pinned = PINS / f"{self.trainer.release.version}.txt"
        return self.machine == PINNED_MACHINE and pinned.exists() and any(map(is_cuda, pins_in(pinned)))

    @property
    def inputs(self) -> list[str]:
        """Everything that the environment depends on, as lines that a person can compare."""
        day = self.date
        if self.deps != RELEASE:
            # `latest` and dates in the future give other packages tomorrow, so they count as today.
            today = datetime.date.today().isoformat()
            day = min(day or today, today)
        lines = [f"Python {self.python}", f"dependencies as of {day or 'the first install'}", *self.requirements]
        if snapshot := self.trainer.snapshot:
            lines += [line for folder in self.editable_folders for line in snapshot.install_inputs[folder]]
        elif self.trainer.catalogued:
            lines += self.pins
        lines += [f"override {line}" for line in self.machine_overrides]
        lines += [f"with {extra.key}" for extra in self.trainer.extras]
        if self.trainer.interpreter and self.trainer.interpreter.named:
            lines.append(f"interpreter {self.trainer.interpreter.named.path}")
        return lines

    def check_platform(self) -> None:
        if self.machine not in self.trainer.release.no_build_for:
            return
        with_build = [row.version for row in catalog.trainers() if self.machine not in row.no_build_for]
        alternative = f", or use trainer {with_build[0]} or later" if with_build else ""
        raise SetupError(
            f"The libraries of trainer {self.trainer.version} have no build for {self.machine}.",
            fix=f"Run on an x86-64 machine or in an x86-64 container{alternative}.",
        )


def is_cuda(pin: str) -> bool:
    return pin.startswith(("nvidia-", "triton=="))


def pins_in(file: Path) -> list[str]:
    return [line for line in file.read_text().splitlines() if line and not line.startswith("#")]
