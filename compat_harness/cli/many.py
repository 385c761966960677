"""Runs many pairs for a command, with a live grid on a terminal and a line for each result in a pipe."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from compat_harness.cli import console, publish
from compat_harness.jobs import matrix
from compat_harness.pairs.pair import Pair
from compat_harness.pairs.pipeline import Pipeline
from compat_harness.reports import answers, grid, terminal
from compat_harness.results import Report, Result

_PENDING = "."


class _LiveGrid:
    def __init__(self, pairs: Sequence[Pair]) -> None:
        self._cells = {_cell(pair): _PENDING for pair in pairs}

    def finished(self, pair: Pair, results: list[Result]) -> None:
        self._cells[_cell(pair)] = grid.WORDS[answers.verdict_of(results)]
        if not console.is_terminal() or not sys.stdout.isatty():
            for result in results:
                publish.show_headline(result)

    def __rich__(self) -> Any:
        from rich.text import Text

        cells = dict(self._cells)
        done = sum(word != _PENDING for word in cells.values())
        return Text(f"{done} of {len(cells)} pairs\n{terminal.grid(grid.folded(cells), console.width())}", no_wrap=True)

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
    live = _LiveGrid(pairs)
    with live.shown():
        return matrix.run(pairs, pipeline, jobs=flags["jobs"], continuing=flags["continuing"], finished=live.finished)


def _cell(pair: Pair) -> tuple[str, str]:
    python, csharp = pair.texts
    return python, csharp or "the player's"
