"""Markdown, for release notes and step summaries."""

from collections import defaultdict
from collections.abc import Iterable

from compat_harness.reports import summary
from compat_harness.results import Report, Result, Verdict
from compat_harness.system.text import markdown_text

_MOST_PAIRS_NAMED = 6


def render(report: Report) -> str:
    parts = ["## Compatibility", *map(markdown_text, summary.preamble(report))]
    if report.gates:
        parts.append(_table(["Condition", "Verdict", "Detail"], ([g.name, g.verdict, g.message] for g in report.gates)))
    for grid in summary.grids(report.results):
        outcomes = {cell: _cell(report.results[position]) for cell, position in grid.cells.items()}
        rows = ([name, *(outcomes.get((name, column), "") for column in grid.packages)] for name in grid.trainers)
        parts += [f"### {markdown_text(grid.check)}", _table(["Trainer / C#", *grid.packages], rows)]
    if explained := _explanations(report.results):
        parts += ["### Why", "\n".join(explained)]
    if any(result.shared_with for result in report.results):
        parts.append("† Answered by the run of another cell with the same inputs; the JSON and HTML reports name it.")
    return "\n\n".join(parts) + "\n"


def _cell(result: Result) -> str:
    return result.outcome + (" †" if result.shared_with else "")


def _table(header: list[str], rows: Iterable[list[str]]) -> str:
    lines = [map(markdown_text, header), ["---"] * len(header), *(map(markdown_text, row) for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _explanations(results: list[Result]) -> list[str]:
    """One line for each distinct thing that there is to say, with the pairs that it is true of."""
    pairs: dict[str, list[str]] = defaultdict(list)
    for result in results:
        trouble = [] if result.verdict is Verdict.PASS else [f"{result.outcome}.", result.message]
        if trouble or result.notes:
            pairs[" ".join([*trouble, *result.notes])].append(f"{result.python} with {summary.column(result)}")
    lines = []
    for words, named in pairs.items():
        unique = list(dict.fromkeys(named))
        more = f" and {len(unique) - _MOST_PAIRS_NAMED} more" if len(unique) > _MOST_PAIRS_NAMED else ""
        lines.append(f"- Trainer {markdown_text(', '.join(unique[:_MOST_PAIRS_NAMED]))}{more}: {markdown_text(words)}")
    return lines
