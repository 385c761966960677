"""What the user sees while a command works. Progress goes to standard error, answers to standard output."""

import os
import shutil
import sys
from pathlib import Path
from typing import Any

import click

from compat_harness.cli.streams import write
from compat_harness.errors import HarnessError
from compat_harness.reports import files
from compat_harness.system import logs
from compat_harness.system.text import one_line, printable


def is_terminal() -> bool:
    return sys.stderr.isatty() and os.environ.get("TERM") != "dumb"


def width() -> int:
    return shutil.get_terminal_size((120, 24)).columns


def say(text: str, *, colour: str | None = None, err: bool = False) -> None:
    plain = "NO_COLOR" in os.environ or os.environ.get("TERM") == "dumb"
    stream = sys.stderr if err else sys.stdout
    # GitHub's runner obeys this form of command anywhere in a line.
    shown = printable(text).replace("##[", "## [")
    if colour and not plain:
        shown = click.style(shown, fg=colour)
    write(f"{shown}\n", stream)


def show_error(error: HarnessError) -> None:
    say(f"Error: {error.message}", colour="red", err=True)
    if error.fix:
        say(f"Fix: {error.fix}", err=True)
    if error.log:
        excerpt = "".join(f"  | {line}\n" for line in logs.excerpt(error.log).splitlines())
        say(f"{excerpt}Log: {error.log}", err=True)


def table(rows: list[dict[str, Any]]) -> str:
    def shown(value: object) -> str:
        if isinstance(value, bool):
            return "yes" if value else ""
        return one_line(str(value))

    if not rows:
        return ""
    header = [key.replace("_", " ") for key in rows[0]]
    lines = [header, *([shown(value) for value in row.values()] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)


def write_json(document: dict[str, Any], destination: str | None) -> None:
    text = files.as_json({"schema": 1} | document)
    if destination == "-":
        write(text, sys.stdout)
    elif destination:
        files.write(Path(destination), text)
