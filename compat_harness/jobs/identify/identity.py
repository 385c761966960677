"""The answer of `identify`, for a thing of any kind."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from compat_harness.behaviors import Behavior
from compat_harness.compatibility import catalog, fit, rule
from compat_harness.compatibility.catalog import PackageRelease, TrainerRelease
from compat_harness.compatibility.features import Usage
from compat_harness.compatibility.machines import Machine
from compat_harness.errors import Exit, HarnessError
from compat_harness.system import platforms

Kind = Literal["player", "project", "package", "model", "demo", "results", "environment", "config", "log"]


@dataclass
class Identity:
    kind: Kind
    # Labels and texts for a person, in order.
    facts: list[tuple[str, str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    next: list[str] = field(default_factory=list)
    launched: bool = False
    api: str | None = None
    package: str | None = None
    packages: list[str] = field(default_factory=list)
    capabilities: tuple[str, ...] = ()
    behaviors: list[Behavior] = field(default_factory=list)
    trainers: list[str] = field(default_factory=list)
    recommended: str | None = None
    # Further JSON fields, which only this kind has.
    details: dict[str, Any] = field(default_factory=dict)
    # Something wrong with the thing, found while identifying it. It decides the exit code.
    problem: HarnessError | None = None
    status: Exit = Exit.OK

    def say(self, label: str, text: str | None) -> None:
        if text:
            self.facts.append((label, text))

    def list_trainers(self, label: str, rows: list[TrainerRelease]) -> None:
        self.trainers = [row.version for row in rows]
        self.say(label, fit.trainer_ranges(self.trainers) or "no catalogued trainer")

    def list_packages(self, label: str, rows: list[PackageRelease]) -> None:
        self.packages = list(dict.fromkeys(row.version for row in rows))
        self.say(label, fit.package_ranges(self.packages) or "no catalogued package")

    def name_package(self, version: str | None, unknown: str = "not announced") -> None:
        self.package = version
        self.packages = [version] if version else []
        row = catalog.package_with_version(version or "")
        has_a_name = row and row.version == version and row.name not in version
        self.say("package", f"{version} ({row.name})" if row and has_a_name else version or unknown)

    def fit_trainers(self, release: PackageRelease, usage: Usage) -> None:
        """Names the trainers for this C# and these agents, and the one to install."""
        found = fit.trainers_for(release, usage)
        self.list_trainers("trainers", found.rows)
        self.notes += found.notes
        if best := fit.best_trainer(release):
            self.next += [problem.fix for problem in rule.certain(best, release, usage)]
            self.recommend(best.version)
        else:
            self.name_early_trainer(release)

    def name_early_trainer(self, release: PackageRelease) -> None:
        """For C# that no catalogued trainer trains with."""
        if early := catalog.early_trainer(release.protocol):
            self.details["early_trainer"] = early
            self.notes.append(
                f"{release.protocol} is spoken by mlagents {early} on PyPI, which is too old to test here."
            )
            self.next.append(f"Install it by hand, on Python 3.6: pip install mlagents=={early}")
        else:
            self.next.append(
                f"No published trainer speaks {release.protocol}. Use the trainer of the commit that the C# is from."
            )

    def recommend(self, version: str) -> None:
        self.recommended = version
        self.say("recommended", version)
        machine, trainer = Machine.current(), catalog.find_trainer(version)
        if trainer and not machine.installs(trainer):
            self.notes.append(f"Trainer {version} has no build for {machine.name}. Train on an x86-64 machine.")
        elif trainer and (problem := machine.gpu_problem(trainer)):
            self.notes.append(problem)
        self.next.append(f"Install the trainer: {command('env', version, environment_for(version))}")

    def fail(self, problem: HarnessError, status: Exit | None = None) -> None:
        self.problem = problem
        self.status = status or problem.exit_code

    def as_document(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "launched": self.launched,
            "api": self.api,
            "package": self.package,
            "packages": self.packages,
            "capabilities": self.capabilities,
            "behaviors": [behavior.as_seen() for behavior in self.behaviors],
            "trainers": self.trainers,
            "recommended": self.recommended,
            **self.details,
            "problem": self.problem and {"message": self.problem.message, "fix": self.problem.fix},
            "notes": self.notes,
            "next": self.next,
        }


def command(*words: str | Path) -> str:
    return platforms.current().command_line(["compat-harness", *words])


def environment_for(version: str) -> Path:
    """The folder in which the user is told to install a trainer."""
    return Path(f"mlagents-{version}")
