"""What every format says in the same words: the grid, the totals, and a result's details."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from compat_harness.players import table
from compat_harness.results import Report, Result, Verdict
from compat_harness.system.text import one_line, printable

SYMBOLS = {
    Verdict.FAIL: "X",
    Verdict.ERROR: "?",
    Verdict.EXPECTED_FAIL: "e",
    Verdict.PASS: "+",
    Verdict.SKIP: "-",
}
_TOTALS = {
    Verdict.PASS: "passed",
    Verdict.FAIL: "failed",
    Verdict.EXPECTED_FAIL: "failed as expected",
    Verdict.ERROR: "could not be tested",
    Verdict.SKIP: "skipped",
}
_MOST_PLACES_PER_CELL = 20


@dataclass(frozen=True)
class Grid:
    """One check's results. Cells hold positions in the report's list."""

    check: str
    trainers: list[str]
    packages: list[str]
    cells: dict[tuple[str, str], int]


def column(result: Result) -> str:
    return result.csharp or "unknown"


def grids(results: Sequence[Result]) -> list[Grid]:
    by_check: dict[str, dict[tuple[str, str], int]] = {}
    for position, result in enumerate(results):
        by_check.setdefault(result.check, {})[result.python, column(result)] = position
    return [Grid(check, *axes(cells), cells) for check, cells in by_check.items()]


def axes(cells: Collection[tuple[str, str]]) -> tuple[list[str], list[str]]:
    """The trainers and the packages, each in order of appearance."""
    return list(dict.fromkeys(row for row, _ in cells)), list(dict.fromkeys(column for _, column in cells))


def is_sparse(cells: Collection[tuple[str, str]]) -> bool:
    """Whether a grid would be large and nearly empty. Such cells are listed, so that size follows their number."""
    trainers, packages = axes(cells)
    return len(trainers) * len(packages) > _MOST_PLACES_PER_CELL * len(cells)


def preamble(report: Report) -> list[str]:
    """The sentences that open a report."""
    players = sorted({result.player for result in report.results})
    return [
        *(["Interrupted: this report holds only what had finished."] if report.interrupted else []),
        *report.headline,
        totals(report.results) + (f" Player: {', '.join(players)}." if players else ""),
        *caveats(report.results),
    ]


def caveats(results: Sequence[Result]) -> list[str]:
    """What the players of these results do not prove."""
    stated = (table.caveat_of(kind) for kind in sorted({result.player for result in results}))
    return [caveat for caveat in stated if caveat]


def totals(results: Sequence[Result]) -> str:
    counts = Counter(result.verdict for result in results)
    line = ", ".join(f"{counts[verdict]} {words}" for verdict, words in _TOTALS.items() if counts[verdict])
    shared = sum(result.shared_with is not None for result in results)
    return (line or "Nothing ran") + (f"; {shared} shared the run of a cell with the same inputs." if shared else ".")


def title(result: Result) -> str:
    return one_line(f"{result.check}: {result.pair}, {result.player} player")


def details(result: Result) -> list[tuple[str, str]]:
    """Labelled facts, in reading order. Only the excerpt spans lines."""
    shared = result.shared_with
    troubled = result.verdict in (Verdict.FAIL, Verdict.ERROR)
    facts = [
        ("stage", result.stage if troubled else None),
        ("cause" if troubled else "result", result.message),
        ("fix", result.fix if result.verdict is not Verdict.EXPECTED_FAIL else None),
        *(("note", note) for note in result.notes),
        (
            "shared",
            shared
            and f"Answered by run {shared['run_id']}, of {shared['python']} with {shared['csharp']}: same inputs.",
        ),
        ("model", result.model),
        ("excerpt", result.excerpt),
        ("log", result.log),
        ("rerun", result.rerun if troubled else None),
    ]
    # Runs of spaces may matter in a path or a command.
    return [
        (label, printable(text if label == "excerpt" else text.replace("\n", " "))) for label, text in facts if text
    ]
