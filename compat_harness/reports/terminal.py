"""Results as plain text."""

import re
from collections.abc import Mapping, Sequence

from compat_harness.reports import summary
from compat_harness.results import Gate, Result, Verdict
from compat_harness.system.text import one_line

COLOURS = {
    Verdict.PASS: "green",
    Verdict.FAIL: "red",
    Verdict.EXPECTED_FAIL: "cyan",
    Verdict.ERROR: "yellow",
    Verdict.SKIP: "yellow",
}
PENDING = "."
LEGEND = "   ".join(f"{symbol} {verdict}" for verdict, symbol in summary.SYMBOLS.items())
_MOST_NOTES_ALIKE = 3
_TALLEST_HEADING = 12


def headline(result: Result) -> str:
    reason = f" ({result.reason})" if result.reason else ""
    shared = ", shared" if result.shared_with else ""
    return f"{result.verdict.upper()}{reason} {summary.title(result)} [{result.seconds:.1f} s{shared}]"


def body(result: Result) -> str:
    return "\n".join(labelled(label, text) for label, text in summary.details(result))


def labelled(label: str, text: str) -> str:
    if label == "excerpt":
        return "\n".join(f"  {'':<7}| {line}" for line in text.split("\n"))
    return f"  {label:<7}{text}"


def notes_of_passes(results: Sequence[Result]) -> list[str]:
    """Each note once. Where many differ only in their versions and numbers, the first stands for the rest."""
    passes = [result for result in results if result.verdict is Verdict.PASS]
    by_wording: dict[str, list[str]] = {}
    for note in dict.fromkeys(one_line(note) for result in passes for note in result.notes):
        wording = " ".join(word for word in note.split() if not re.search(r"\d", word))
        by_wording.setdefault(wording, []).append(note)
    lines = []
    for alike in by_wording.values():
        if len(alike) <= _MOST_NOTES_ALIKE:
            lines += [f"note: {note}" for note in alike]
        else:
            lines.append(f"note: {alike[0]} ({len(alike) - 1} more like it are in the report files.)")
    return lines


def gate(condition: Gate) -> str:
    return f"{condition.verdict.upper()} {condition.name}: {one_line(condition.message)}"


def worst(results: Sequence[Result]) -> str:
    """One symbol for all the checks of a pair."""
    return next(symbol for verdict, symbol in summary.SYMBOLS.items() if any(r.verdict is verdict for r in results))


def grid(cells: Mapping[tuple[str, str], str], width: int = 100) -> str:
    """Trainers down, C# across. Column names run downwards when they would not fit side by side."""
    if summary.is_sparse(cells):
        return "\n".join(f"{symbol} {one_line(f'{row} with {column}')}" for (row, column), symbol in cells.items())
    rows = {row: one_line(row) for row, _ in cells}
    columns = {column: one_line(column) for _, column in cells}
    margin = max(map(len, rows.values()), default=0)
    if margin + sum(len(name) + 2 for name in columns.values()) <= width:
        widths = [len(name) + 2 for name in columns.values()]
        header = [list(columns.values())]
    else:
        names = [_upright_heading(name) for name in columns.values()]
        height, widths = max(map(len, names)), [2] * len(names)
        header = [[name.rjust(height)[line] for name in names] for line in range(height)]
    lines = [("", line) for line in header]
    lines += [(name, [cells.get((row, column), " ") for column in columns]) for row, name in rows.items()]
    return "\n".join(
        (label.ljust(margin) + "".join(text.rjust(size) for text, size in zip(line, widths, strict=True))).rstrip()
        for label, line in lines
    )


def _upright_heading(name: str) -> str:
    short = name.replace("release_", "R").replace("com.unity.ml-agents_", "v").replace("-preview", "-p")
    return short[:_TALLEST_HEADING]
