"""Runs many pairs for a command, with a live grid on a terminal and a line for each result in a pipe."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from compat_harness.cli import console, publish
from compat_harness.jobs import matrix
from compat_harness.pairs.pair import Pair
from compat_harness.pairs.pipeline import Pipeline
from compat_harness.reports import terminal
from compat_harness.results import Report, Result


class _LiveGrid:
    def __init__(self, pairs: Sequence[Pair]) -> None:
        self._cells = {_cell(pair): terminal.PENDING for pair in pairs}

    def finished(self, pair: Pair, results: list[Result]) -> None:
        self._cells[_cell(pair)] = terminal.worst(results)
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


def test_pairs(pairs: Sequence[Pair], pipeline: Pipeline, flags: dict[str, Any]) -> Report:
    """Call `pipeline.resolver.validate` first."""
    grid = _LiveGrid(pairs)
    with grid.shown():
        return matrix.run(pairs, pipeline, jobs=flags["jobs"], continuing=flags["continuing"], finished=grid.finished)


def _cell(pair: Pair) -> tuple[str, str]:
    python, csharp = pair.texts
    return python, csharp or "the player's"
