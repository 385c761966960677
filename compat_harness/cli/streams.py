"""Printing and stop signals. The entry point needs these before it has imported anything else."""

import os
import signal
from typing import TextIO

import click

from compat_harness.system.secrets import redacted

# Each ends the work early, and the reports are still written. Windows has no SIGHUP.
STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


def write(text: str, stream: TextIO) -> None:
    """Prints, unless nobody is reading any more. A closed pipe or terminal must not change the exit code."""
    try:
        click.echo(redacted(text), file=stream, nl=False)
    except OSError:
        # Python flushes the stream once more at exit, and would fail there too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
