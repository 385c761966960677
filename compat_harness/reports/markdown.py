"""A report as Markdown, for whoever ran it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from compat_harness.reports import answers, findings, summary
from compat_harness.reports.grid import Folded, Overview, axes, is_sparse, overview
from compat_harness.results import Report, Result, Verdict
from compat_harness.system.text import listed, markdown_text


def render(report: Report) -> str:
    parts = ["## Compatibility", *map(markdown_text, summary.preamble(report))]
    if report.gates:
        parts.append(_table(["Condition", "Verdict", "Detail"], ([g.name, g.verdict, g.message] for g in report.gates)))
    if len(answers.by_pair(report.results)) > 1:
        parts += _overview(overview(report.results))
    for each in summary.grids(report.results):
        outcomes = {cell: _cell(report.results[position]) for cell, position in each.cells.items()}
        parts += [f"### {markdown_text(each.check)}", grid("Trainer / C#", outcomes)]
    if explained := _explanations(report.results):
        parts += ["### Why", "\n".join(explained)]
    if any(result.shared_with for result in report.results):
        parts.append("† Answered by the run of another cell with the same inputs; the JSON and HTML reports name it.")
    if noteworthy := findings.noteworthy(report):
        rows = ([each.level, each.surface, each.message, each.fix or ""] for each in noteworthy)
        parts += ["### Findings", _table(["Level", "Surface", "Finding", "Fix"], rows)]
    return "\n\n".join(parts) + "\n"


def grid(corner: str, cells: Mapping[tuple[str, str], str]) -> str:
    """Trainers down and packages across."""
    if is_sparse(cells):
        return _table([corner, "Result"], ([" / ".join(pair), text] for pair, text in cells.items()))
    trainers, packages = axes(cells)
    rows = ([trainer, *(cells.get((trainer, package), "") for package in packages)] for trainer in trainers)
    return _table([corner, *packages], rows)


def folded_grid(table: Folded[Any]) -> str:
    rows = ([label, *(str(cell or "") for cell in cells)] for label, cells in table.rows)
    return _table([table.corner, *table.columns], rows)


def _overview(found: Overview) -> list[str]:
    causes = [f"{number}. {markdown_text(summary.cause(first))}" for number, (first, *_) in enumerate(found.causes, 1)]
    return [folded_grid(found.grid), "\n".join(causes)] if causes else [folded_grid(found.grid)]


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
    return [f"- Trainer {markdown_text(f'{listed(dict.fromkeys(named))}: {words}')}" for words, named in pairs.items()]
