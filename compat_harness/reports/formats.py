"""Writes a report in each format that was asked for. A file that cannot be written costs no other."""

import os
from collections.abc import Mapping
from pathlib import Path
from pkgutil import resolve_name

from compat_harness.errors import SetupError
from compat_harness.reports import files, github
from compat_harness.results import Report

# By flag. A renderer is imported only when it is asked for.
RENDERERS = {
    "json": "compat_harness.reports.document:render",
    "junit": "compat_harness.reports.junit:render",
    "markdown": "compat_harness.reports.markdown:render",
    "html": "compat_harness.reports.html:render",
}


def write(report: Report, destinations: Mapping[str, Path]) -> list[SetupError]:
    """Gives an error for each file that could not be written."""
    errors = []
    for name, path in destinations.items():
        try:
            files.write(path, resolve_name(RENDERERS[name])(report))
        except SetupError as error:
            errors.append(error)
    return errors


def add_to_step_summary(report: Report) -> SetupError | None:
    path = os.environ.get("GITHUB_STEP_SUMMARY")
    if not path:
        return None
    try:
        with Path(path).open("a", encoding="utf-8") as file:
            file.write(github.step_summary(report))
    except OSError as error:
        return SetupError(f"Cannot write GitHub's step summary, {path}: {error.strerror}. The verdict stands.")
    return None
