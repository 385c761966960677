"""One self-contained HTML page. It has no script: a cell is a link to its details."""

import json
import os
from datetime import datetime, timezone
from functools import partial
from pathlib import Path
from urllib.parse import quote

import jinja2

from compat_harness import __version__
from compat_harness.reports import answers, findings, grid, summary
from compat_harness.results import Reason, Report, Result
from compat_harness.system.text import printable

_COMPACT_FROM_COLUMNS = 9


def render(report: Report, folder: Path) -> str:
    """Links start from `folder`, where the page will lie, so that both can be moved together."""
    environment = jinja2.Environment(
        autoescape=True,
        # A macro's output is a subclass of str. Made plain, it would be escaped a second time.
        finalize=lambda value: printable(value) if type(value) is str else value,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    page = environment.from_string(Path(__file__).with_name("page.html").read_text(encoding="utf-8"))
    return page.render(
        report=report,
        summary=summary,
        overview=grid.overview(report.results) if len(answers.by_pair(report.results)) > 1 else None,
        is_sparse=grid.is_sparse,
        compact_from=_COMPACT_FROM_COLUMNS,
        mark=_mark,
        legend=dict(sorted({_mark(result): result.outcome for result in report.results}.items())),
        evidence=_evidence,
        findings=findings.noteworthy(report),
        link=partial(_link, folder),
        date=f"{datetime.now(timezone.utc):%Y-%m-%d %H:%M} UTC",
        version=__version__,
    )


def _link(folder: Path, log: str) -> str:
    try:
        relative = os.path.relpath(os.path.realpath(log), folder.resolve())
    except ValueError:  # On another Windows drive, or no path at all.
        return "#"
    return quote(Path(relative).as_posix(), errors="replace")


def _mark(result: Result) -> str:
    """A cell's text, which tells the reasons apart without colour."""
    return summary.SYMBOLS[result.verdict] + (str(list(Reason).index(result.reason) + 1) if result.reason else "")


def _evidence(result: Result) -> str:
    known = {
        "run_id": result.run_id,
        "commits": result.commits,
        "installed": result.installed,
    }
    lines = (
        f"{key}: {json.dumps(value, ensure_ascii=False)}" for key, value in (result.evidence | known).items() if value
    )
    return "\n".join(lines)
