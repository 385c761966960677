"""The text that all formats share: the grid of each check, the totals, and a result's details."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from compat_harness.reports import answers
from compat_harness.reports.grid import axes
from compat_harness.results import NO_PLAYER, Answer, Report, Result, Verdict
from compat_harness.system.text import counted, listed, one_line, printable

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


def preamble(report: Report) -> list[str]:
    """The sentences that open a report. The first is the one that matters most."""
    found = answers.of(report.results)
    players = sorted({result.player for result in report.results} - {NO_PLAYER})
    return [
        *(["Interrupted: this report holds only what had finished."] if report.interrupted else []),
        *report.headline,
        *([found[0].summary] if len(found) == 1 else _of_many(found)),
        totals(report.results) + (f" Player: {', '.join(players)}." if players else ""),
    ]


def not_tested(found: Sequence[Answer]) -> list[str]:
    """One sentence for all the pairs that work, or none."""
    phrases = dict.fromkeys(each for answer in found if answer.verdict is Verdict.PASS for each in answer.not_tested)
    return [f"Not tested: {'; '.join(phrases)}."] if phrases else []


def _of_many(found: Sequence[Answer]) -> list[str]:
    counts = Counter(answer.verdict for answer in found)
    parts = [f"{counts[verdict]:,} {word}" for verdict, word in _TOTALS.items() if counts[verdict]]
    return [f"Of {counted(len(found), 'pair')}, {listed(parts)}.", *not_tested(found)] if found else []


def totals(results: Sequence[Result]) -> str:
    counts = Counter(result.verdict for result in results)
    line = ", ".join(f"{counts[verdict]} {words}" for verdict, words in _TOTALS.items() if counts[verdict])
    shared = sum(result.shared_with is not None for result in results)
    return (f"Checks: {line}" if line else "Nothing ran") + (
        f"; {shared} shared the run of a cell with the same inputs." if shared else "."
    )


def title(result: Result) -> str:
    source = "from its files" if result.player == NO_PLAYER else f"{result.player} player"
    source = "from the catalogue" if result.from_catalogue else source
    return one_line(f"{result.check}: {result.pair}, {source}")


def cause(result: Result) -> str:
    return f"{result.outcome}, in {result.check}. {result.message} {result.fix or ''}".strip()


def details(result: Result, *, with_notes: bool = True) -> list[tuple[str, str]]:
    """Labelled facts, in reading order. Only the excerpt spans lines."""
    shared = result.shared_with
    troubled = result.verdict in (Verdict.FAIL, Verdict.ERROR)
    facts = [
        ("stage", result.stage if troubled else None),
        ("cause" if troubled else "result", result.message),
        ("fix", result.fix if result.verdict is not Verdict.EXPECTED_FAIL else None),
        *(("note", note) for note in result.notes if with_notes),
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
