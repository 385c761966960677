"""Results as plain text."""

import textwrap
from collections.abc import Sequence
from typing import Any

from compat_harness.reports import summary
from compat_harness.reports.grid import Folded
from compat_harness.results import Gate, Result, Verdict
from compat_harness.system.text import counted, one_line

COLOURS = {
    Verdict.PASS: "green",
    Verdict.FAIL: "red",
    Verdict.EXPECTED_FAIL: "cyan",
    Verdict.ERROR: "yellow",
    Verdict.SKIP: "yellow",
}
_NARROWEST_COLUMN = 12
_GAP = "  "


def headline(result: Result) -> str:
    reason = f" ({result.reason})" if result.reason else ""
    shared = ", shared" if result.shared_with else ""
    return f"{result.verdict.upper()}{reason} {summary.title(result)} [{result.seconds:.1f} s{shared}]"


def body(result: Result, *, with_notes: bool = True) -> str:
    return "\n".join(labelled(label, text) for label, text in summary.details(result, with_notes=with_notes))


def labelled(label: str, text: str) -> str:
    if label == "excerpt":
        return "\n".join(f"  {'':<7}| {line}" for line in text.split("\n"))
    return f"  {label:<7}{text}"


def gate(condition: Gate) -> str:
    return f"{condition.verdict.upper()} {condition.name}: {one_line(condition.message)}"


def cause(number: int, results: Sequence[Result]) -> str:
    """The first result stands for all that have this cause."""
    others = f", and {counted(len(results) - 1, 'more pair')}" if results[1:] else ""
    return f"[{number}] {headline(results[0])}{others}\n{body(results[0])}"


def grid(table: Folded[Any], width: int) -> str:
    """Columns that do not fit beside each other go into a further block below."""
    labels = _column(table.corner, [label for label, _ in table.rows])
    blocks = [[labels]]
    for position, heading in enumerate(table.columns):
        column = _column(heading, [str(cells[position] or "") for _, cells in table.rows])
        if blocks[-1][1:] and sum(len(each[0] + _GAP) for each in blocks[-1]) + len(column[0]) > width:
            blocks.append([labels])
        blocks[-1].append(column)
    return "\n\n".join(map(_side_by_side, blocks))


def _column(heading: str, cells: list[str]) -> list[str]:
    """Its lines, all of one length. A long heading takes several, and no name is cut."""
    cells = [one_line(cell) for cell in cells]
    room = max(_NARROWEST_COLUMN, *map(len, cells))
    lines = [*textwrap.wrap(one_line(heading), room, break_long_words=False, break_on_hyphens=False), *cells]
    size = max(map(len, lines))
    return [line.ljust(size) for line in lines]


def _side_by_side(columns: list[list[str]]) -> str:
    height = max(map(len, columns))
    padded = [[" " * len(column[0])] * (height - len(column)) + column for column in columns]
    return "\n".join(_GAP.join(line).rstrip() for line in zip(*padded, strict=True))
