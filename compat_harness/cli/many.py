"""Runs many pairs for a command, with a live grid on a terminal and a line for each result in a pipe."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from compat_harness.cli import console, publish
from compat_harness.config import Config
from compat_harness.jobs import matrix
from compat_harness.pairs import control
from compat_harness.pairs.journal import Journal
from compat_harness.pairs.pair import Pair
from compat_harness.pairs.runner import Runner
from compat_harness.reports import terminal
from compat_harness.results import Report, Result


class NotesOnly(console.ConsoleProgress):
    """The stages of pairs that run side by side would only be noise."""

    @contextmanager
    def stage(self, name: str, detail: str) -> Iterator[None]:
        yield


class _LiveGrid:
    def __init__(self, pairs: Sequence[Pair]) -> None:
        self._cells = {(pair.python, pair.csharp or "prebuilt"): terminal.PENDING for pair in pairs}

    def finished(self, pair: Pair, results: list[Result]) -> None:
        self._cells[pair.python, pair.csharp or "prebuilt"] = terminal.worst(results)
        if not console.is_terminal() or not sys.stdout.isatty():
            for result in results:
                publish.show(result, whole=False)

    def __rich__(self) -> Any:
        from rich.text import Text

        done = sum(symbol != terminal.PENDING for symbol in self._cells.values())
        return Text(
            f"{done} of {len(self._cells)} pairs   {terminal.LEGEND}\n{terminal.grid(self._cells)}",
            no_wrap=True,
        )

    @contextmanager
    def shown(self) -> Iterator[None]:
        if not console.is_terminal():
            yield
            return
        from rich.console import Console
        from rich.live import Live

        with Live(self, console=Console(file=sys.__stderr__), transient=True, redirect_stdout=False):
            yield


def test_pairs(pairs: Sequence[Pair], runner: Runner, config: Config, flags: dict[str, Any]) -> Report:
    results: list[Result] = []
    try:
        runner.validate(pairs)
        journal = Journal(pairs, runner, continuing=flags["continuing"])
        matrix.announce_downloads(pairs, runner)
        grid, jobs = _LiveGrid(pairs), flags["jobs"] or matrix.default_jobs()
        with grid.shown():
            results, interrupted = matrix.run(pairs, runner, config.expect, journal, jobs, grid.finished)
        for position, result in enumerate([] if interrupted else results):
            results[position] = control.attributed(result, runner)
    except KeyboardInterrupt:
        interrupted = True
    return Report(results, interrupted)
