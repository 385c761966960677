"""Writes a report in each format that was asked for. If one cannot be written, the others still are."""

import os
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from compat_harness.errors import SetupError
from compat_harness.reports import files, github
from compat_harness.results import Report
from compat_harness.system.secrets import redacted


def _json(report: Report, path: Path) -> str:
    from compat_harness.reports import document

    return document.render(report)


def _junit(report: Report, path: Path) -> str:
    from compat_harness.reports import junit

    return junit.render(report)


def _markdown(report: Report, path: Path) -> str:
    from compat_harness.reports import markdown, release_notes

    # Reports of release-check from before this field have too little to make notes from.
    return release_notes.of_release(report) if "tested_versions" in report.extra else markdown.render(report)


def _html(report: Report, path: Path) -> str:
    from compat_harness.reports import html

    return html.render(report, path.parent)


# By flag. Each is given the file that it is for, and imports its libraries only when it is asked for.
RENDERERS = {"json": _json, "junit": _junit, "markdown": _markdown, "html": _html}


def write(report: Report, destinations: Mapping[str, Path]) -> list[SetupError]:
    """Gives an error for each file that could not be written."""
    return files.write_each(*((path, partial(RENDERERS[name], report, path)) for name, path in destinations.items()))


def add_to_step_summary(report: Report) -> SetupError | None:
    path = os.environ.get("GITHUB_STEP_SUMMARY")
    if not path:
        return None
    try:
        with Path(path).open("a", encoding="utf-8") as file:
            file.write(redacted(github.step_summary(report)))
    except OSError as error:
        return SetupError(f"Cannot write GitHub's step summary, {path}: {error.strerror}. The verdict stands.")
    return None
