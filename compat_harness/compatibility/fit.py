"""Which releases fit another, by the rule. A run is what proves it."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from compat_harness.compatibility import catalog, rule
from compat_harness.compatibility.catalog import PackageRelease, TrainerRelease
from compat_harness.compatibility.features import EVERY_KIND, Usage
from compat_harness.compatibility.incompatibility import Incompatibility
from compat_harness.compatibility.versions import accepts, precedence
from compat_harness.system.text import ranges

Row = TypeVar("Row", TrainerRelease, PackageRelease)


@dataclass(frozen=True)
class Fit(Generic[Row]):
    # Those with which nothing is known to go wrong for these agents.
    rows: list[Row]
    # Why others that speak the protocol are left out, and what may be wrong with some that are not.
    notes: list[str]
    # Those of the notes that are about a feature of these agents.
    notes_on_agents: list[str]


def trainers_for(package: PackageRelease, usage: Usage) -> Fit[TrainerRelease]:
    speakers = [row for row in catalog.trainers() if accepts(row.protocol, package.protocol)]
    return _fit(speakers, lambda row: rule.between(row, package), usage, "trainer", trainer_ranges)


def packages_for(trainer: TrainerRelease, usage: Usage) -> Fit[PackageRelease]:
    speakers = [row for row in catalog.packages() if accepts(trainer.protocol, row.protocol)]
    return _fit(speakers, lambda row: rule.between(trainer, row), usage, "package", package_ranges)


def best_trainer(package: PackageRelease) -> TrainerRelease | None:
    """The one with the least wrong. Among equals that is the package's own partner, or else the newest."""
    partner = catalog.partner_of_package(package)
    problems = {row: rule.certain(row, package, EVERY_KIND) for row in (partner, *reversed(catalog.trainers()))}
    usable = [row for row, found in problems.items() if all(each.feature for each in found)]
    return min(usable, key=lambda row: len(problems[row]), default=None)


def _fit(
    rows: Sequence[Row],
    problems_of: Callable[[Row], list[Incompatibility]],
    usage: Usage,
    noun: str,
    in_ranges: Callable[[Collection[str]], str],
) -> Fit[Row]:
    fitting = []
    alike: dict[str, list[tuple[str, Incompatibility]]] = {}
    for row in rows:
        problems = problems_of(row)
        certain = [each for each in problems if usage.includes(each.feature)]
        if not certain:
            fitting.append(row)
        for problem in certain[:1] or [each for each in problems if each.feature in usage.unread]:
            alike.setdefault(problem.name, []).append((row.version, problem))
    notes = {}
    for group in alike.values():
        versions, problem = {version for version, _ in group}, group[0][1]
        named = f"{noun}{'s' if len(versions) > 1 else ''} {in_ranges(versions)}"
        agents = f", for agents with {problem.feature.value}" if problem.feature else ""
        notes[f"Not {named}{agents}. {problem.message}"] = problem.feature
    return Fit(fitting, list(notes), [note for note, feature in notes.items() if feature])


def trainers_that_resume(writer: TrainerRelease) -> list[TrainerRelease]:
    from_writer = catalog.trainers()[catalog.trainers().index(writer) :]
    return [trainer for trainer in from_writer if trainer.resumes_from == writer.resumes_from]


def trainer_ranges(versions: Collection[str]) -> str:
    return _ranges(versions, [row.version for row in catalog.trainers()])


def package_ranges(versions: Collection[str]) -> str:
    return _ranges(versions, [row.version for row in catalog.packages()])


def _ranges(versions: Collection[str], known: Sequence[str]) -> str:
    return ranges(versions, sorted({*known, *versions}, key=precedence))
