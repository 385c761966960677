"""The answers of many pairs as a grid. Trainers, and packages, that have the same results share a row or a column."""

import re
from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from compat_harness.reports import answers
from compat_harness.results import Result, Verdict
from compat_harness.system.text import ranges

Value = TypeVar("Value", bound=Hashable)
Place = tuple[str, str]

WORDS = {Verdict.PASS: "works", Verdict.FAIL: "fails", Verdict.EXPECTED_FAIL: "expected", Verdict.ERROR: "untested"}
_MOST_PLACES_PER_CELL = 20
_VERSION_OR_COUNT = re.compile(r"(?<![\w.])(API-)?\d[\w.,+-]*")


@dataclass(frozen=True)
class Folded(Generic[Value]):
    corner: str
    columns: list[str]
    # Each row's label and cells. None stands for a pair that was not asked about.
    rows: list[tuple[str, list[Value | None]]]


@dataclass(frozen=True)
class Cell:
    verdict: Verdict
    # The numbers of its causes, counting from 1.
    causes: tuple[int, ...] = ()

    def __str__(self) -> str:
        numbers = f" [{','.join(map(str, self.causes))}]" if self.causes else ""
        return f"{WORDS[self.verdict]}{numbers}"


@dataclass(frozen=True)
class Overview:
    grid: Folded[Cell]
    # For each distinct cause, the result that shows it in each pair.
    causes: list[list[Result]]


def overview(results: Sequence[Result]) -> Overview:
    cells = {}
    causes: dict[Hashable, tuple[int, list[Result]]] = {}
    for (python, csharp), own in answers.by_pair(results).items():
        numbers = []
        for trouble in answers.troubles(own):
            number, alike = causes.setdefault(_cause_of(trouble), (len(causes) + 1, []))
            numbers.append(number)
            alike.append(trouble)
        cells[python, csharp or "unknown"] = Cell(answers.verdict_of(own), tuple(numbers))
    return Overview(folded(cells), [alike for _, alike in causes.values()])


def folded(cells: Mapping[Place, Value]) -> Folded[Value]:
    """Trainers down, and packages across."""
    if is_sparse(cells):
        return Folded("Trainer / C#", ["Answer"], [(" / ".join(place), [value]) for place, value in cells.items()])
    trainers, packages = axes(cells)
    rows = _alike({trainer: tuple(cells.get((trainer, each)) for each in packages) for trainer in trainers})
    columns = _alike({package: tuple(cells.get((each, package)) for each in trainers) for package in packages})
    return Folded(
        "Trainer / C#",
        [ranges(column, packages) for column in columns],
        [(ranges(row, trainers), [cells.get((row[0], column[0])) for column in columns]) for row in rows],
    )


def axes(places: Collection[Place]) -> tuple[list[str], list[str]]:
    """The trainers and the packages, each in order of appearance."""
    return list(dict.fromkeys(row for row, _ in places)), list(dict.fromkeys(column for _, column in places))


def is_sparse(places: Collection[Place]) -> bool:
    """Whether a grid would be large and nearly empty. Such cells are listed, so that size follows their number."""
    trainers, packages = axes(places)
    return len(trainers) * len(packages) > _MOST_PLACES_PER_CELL * len(places)


def _alike(lines: Mapping[str, Hashable]) -> list[list[str]]:
    groups: dict[Hashable, list[str]] = {}
    for name, line in lines.items():
        groups.setdefault(line, []).append(name)
    return list(groups.values())


def _cause_of(result: Result) -> Hashable:
    """Results have the same cause if their messages differ only in the pair's names, and in versions and counts."""
    wording = result.message
    for name in filter(None, (result.csharp, result.python)):
        wording = re.sub(rf"(?<![\w.]){re.escape(name)}(?![\w-])", "0", wording)
    return result.verdict, result.reason, result.cause, _VERSION_OR_COUNT.sub("0", wording)
