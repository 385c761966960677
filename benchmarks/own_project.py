"""`--check=project` on a real Unity project, which it only reads."""

from functools import partial
from pathlib import Path

from benchmarks.measuring import HARNESS, LATE, Rows, in_turns, measure, pair, seconds


def project(root: Path, folder: Path) -> Rows:
    command = [*HARNESS, f"--csharp={root}", "--check=project"]
    # A broken project takes as long to read as a sound one. One that was not read in full does not count.
    ours = partial(seconds, command, folder, expect=int(measure(command, folder).status == 1))
    yield f"`--check=project` on {root.name}", *in_turns(ours, partial(seconds, pair(LATE), folder), 7), "s"
