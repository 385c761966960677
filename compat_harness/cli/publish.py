"""Writes the reports that were asked for, and then shows the results."""

import signal
from collections.abc import Callable
from typing import Any

from compat_harness.cli import STOP_SIGNALS
from compat_harness.cli.console import say, show_error
from compat_harness.errors import Exit
from compat_harness.reports import formats, github, summary, terminal
from compat_harness.results import Report, Result, Verdict
from compat_harness.system.text import one_line

_MOST_SHOWN_WHOLE = 5


def publish(
    report: Report, flags: dict[str, Any], show_report: Callable[[Report], None], status: Exit | None = None
) -> Exit:
    """Files come first, so that nothing that befalls the terminal can cost a report.

    `status` is for a command whose answer is not whether its runs passed.
    """
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)  # The work is over, and only the reports could still be lost.
    errors = formats.write(report, {name: flags[name] for name in formats.RENDERERS if flags.get(name)})
    tells_github = status is None
    summary_error = formats.add_to_step_summary(report) if tells_github else None

    show_report(report)
    if tells_github and github.is_running_us():
        for annotation in github.annotations(report):
            say(annotation)
    for error in filter(None, [*errors, summary_error]):
        show_error(error)
    if status is None:
        status = report.exit_code
    return Exit.UNTESTED if errors and status is Exit.OK else status


def show(result: Result, *, whole: bool = True) -> None:
    say(terminal.headline(result), colour=terminal.COLOURS[result.verdict])
    if whole:
        say(terminal.body(result))


def show_each(report: Report) -> None:
    for result in report.results:
        show(result)
    for caveat in summary.caveats(report.results):
        say(caveat)


def show_notes_of_passes(report: Report) -> None:
    for line in terminal.notes_of_passes(report.results):
        say(line)


def show_many(report: Report) -> None:
    """The first few troubles in full, then the grid and the totals."""
    troubled = [result for result in report.results if result.verdict in (Verdict.FAIL, Verdict.ERROR)]
    for result in troubled[:_MOST_SHOWN_WHOLE]:
        say("")
        show(result)
    if len(troubled) > _MOST_SHOWN_WHOLE:
        say(f"\n{len(troubled) - _MOST_SHOWN_WHOLE} more like these: --html, --json and --junit have each in full.")
    show_notes_of_passes(report)
    for grid in summary.grids(report.results):
        symbols = {cell: summary.SYMBOLS[report.results[position].verdict] for cell, position in grid.cells.items()}
        say(f"\n{grid.check}\n{terminal.grid(symbols)}")
    say(f"{terminal.LEGEND}\n" if report.results else "")
    for gate in report.gates:
        say(terminal.gate(gate), colour=terminal.COLOURS[gate.verdict])
    for sentence in reversed(summary.preamble(report)):
        say(one_line(sentence))
