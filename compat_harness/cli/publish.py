"""Shows results, and writes the reports that were asked for."""

import importlib
import os
import signal
from pathlib import Path
from typing import Any

from compat_harness.cli.console import say, show_error
from compat_harness.errors import Exit, SetupError
from compat_harness.reports import files, summary, terminal
from compat_harness.results import Report, Result, Verdict

_RENDERERS = {"json": "document", "junit": "junit", "markdown": "markdown", "html": "html"}
_MOST_SHOWN_WHOLE = 5


def show(result: Result, *, whole: bool = True) -> None:
    say(terminal.headline(result), colour=terminal.COLOURS[result.verdict])
    if whole:
        say(terminal.body(result))


def show_many(report: Report) -> None:
    """The first few troubles in full, then the grid and the totals."""
    troubled = [result for result in report.results if result.verdict in (Verdict.FAIL, Verdict.ERROR)]
    for result in troubled[:_MOST_SHOWN_WHOLE]:
        say("")
        show(result)
    if len(troubled) > _MOST_SHOWN_WHOLE:
        say(f"\n{len(troubled) - _MOST_SHOWN_WHOLE} more like these: --html, --json and --junit have each in full.")
    for note in dict.fromkeys(note for r in report.results if r.verdict is Verdict.PASS for note in r.notes):
        say(f"note: {' '.join(note.split())}")
    for grid in summary.grids(report.results):
        symbols = {cell: summary.SYMBOLS[report.results[position].verdict] for cell, position in grid.cells.items()}
        say(f"\n{grid.check}\n{terminal.grid(symbols)}")
    say(f"{terminal.LEGEND}\n" if report.results else "")
    for gate in report.gates:
        say(terminal.gate(gate), colour=terminal.COLOURS[gate.verdict])
    for sentence in reversed(summary.preamble(report)):
        say(" ".join(sentence.split()))


def write_reports(report: Report, flags: dict[str, Any], status: Exit | None = None) -> Exit:
    """`status` is for a command whose answer is not whether its runs passed."""
    for name in (signal.SIGINT, signal.SIGTERM):
        signal.signal(name, signal.SIG_IGN)  # The work is over, and only the reports could still be lost.
    if status is None:
        status = report.exit_code
        _tell_github(report)
    for flag, module in _RENDERERS.items():
        if flags.get(flag):
            try:
                files.write(flags[flag], importlib.import_module(f"compat_harness.reports.{module}").render(report))
            except SetupError as error:
                show_error(error)
                status = status or Exit.UNTESTED
    return status


def _tell_github(report: Report) -> None:
    step_summary = os.environ.get("GITHUB_STEP_SUMMARY")
    if not step_summary and os.environ.get("GITHUB_ACTIONS") != "true":
        return
    from compat_harness.reports import github

    for annotation in github.annotations(report):
        say(annotation)
    if step_summary:
        with Path(step_summary).open("a", encoding="utf-8") as file:
            file.write(github.step_summary(report))
