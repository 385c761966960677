"""Writes the reports that were asked for, and then shows the results."""

import signal
import sys
import textwrap
from collections.abc import Callable
from typing import Any

from compat_harness.cli.console import say, show_error, width
from compat_harness.cli.streams import STOP_SIGNALS
from compat_harness.errors import Exit
from compat_harness.reports import answers, findings, formats, github, grid, summary, terminal, upgrade
from compat_harness.results import Report, Result
from compat_harness.system.text import one_line


def publish(
    report: Report, flags: dict[str, Any], show_report: Callable[[Report], None], status: Exit | None = None
) -> Exit:
    """Writes the files before it prints, so that a closed terminal cannot lose a report.

    `status` is for a command whose answer is not whether its runs passed.
    """
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)  # A signal now could only lose the reports.
    errors = formats.write(report, {name: flags[name] for name in formats.RENDERERS if flags.get(name)})
    tells_github = status is None
    summary_error = formats.add_to_step_summary(report) if tells_github else None

    if tells_github and github.is_running_us():
        for annotation in github.annotations(report):
            say(annotation)
    show_report(report)
    for error in filter(None, [*errors, summary_error]):
        show_error(error)
    if status is None:
        status = report.exit_code
    return Exit.UNTESTED if errors and status is Exit.OK else status


def show_headline(result: Result) -> None:
    say(terminal.headline(result), colour=terminal.COLOURS[result.verdict])


def show_one_pair(report: Report, *, verbose: bool) -> None:
    """Each check, and then the answer. Only a trouble is shown in full, unless `verbose`."""
    troubles = answers.troubles(report.results)
    for result in report.results:
        show_headline(result)
        if verbose or result in troubles:
            say(terminal.body(result))
        elif result.model and result is next(each for each in report.results if each.model):
            say(terminal.labelled("model", result.model))
    if found := findings.noteworthy(report):
        say(f"\n{upgrade.listing(found)}")
    _show_answers(report)


def show_many(report: Report, *, verbose: bool) -> None:
    """Each distinct cause once, then the grid and the totals."""
    if len(answers.by_pair(report.results)) == 1 and not (report.gates or report.headline):
        show_one_pair(report, verbose=verbose)
        return
    overview = grid.overview(report.results)
    if verbose:
        show_notes(report)
    for number, results in enumerate(overview.causes, 1):
        say(f"\n{terminal.cause(number, results)}")
    if report.results:
        say(f"\n{terminal.grid(overview.grid, width())}\n")
    for gate in report.gates:
        say(terminal.gate(gate), colour=terminal.COLOURS[gate.verdict])
    for sentence in reversed(summary.preamble(report)):
        say(one_line(sentence))


def show_notes(report: Report) -> None:
    for note in dict.fromkeys(note for result in report.results if not result.is_trouble for note in result.notes):
        say(f"note: {one_line(note)}")


def _show_answers(report: Report) -> None:
    for answer in answers.of(report.results):
        # In a pipe it is one line, so that `tail -n 1` gives all of it.
        lines = textwrap.wrap(answer.summary, width(), break_long_words=False, break_on_hyphens=False)
        text = "\n".join(lines) if sys.stdout.isatty() else answer.summary
        say(f"\n{text}", colour=terminal.COLOURS[answer.verdict])
