"""Printing and stop signals. The entry point needs these before it has imported anything else."""

import io
import os
import signal
from typing import TextIO

import click

from compat_harness.system.secrets import redacted

# Each ends the work early, and the reports are still written. Windows has no SIGHUP.
STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


def write(text: str, stream: TextIO) -> None:
    """Prints, unless nobody is reading any more. A closed pipe or terminal must not change the exit code."""
    # Windows gives a pipe or a file the legacy code page, which has no place for most characters of a path.
    if os.name == "nt" and isinstance(stream, io.TextIOWrapper) and stream.encoding != "utf-8":
        stream.reconfigure(encoding="utf-8")
    # Elsewhere the user's locale decides, and may lack a character.
    shown = redacted(text).encode(stream.encoding, "replace").decode(stream.encoding)
    try:
        click.echo(shown, file=stream, nl=False)
    except OSError:
        # Python flushes the stream once more at exit, and would fail there too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
