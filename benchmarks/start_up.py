"""Benchmarks of what comes before any work."""

import shutil
import sys
from functools import partial
from pathlib import Path

from benchmarks.measuring import HARNESS, Rows, in_turns, seconds

ROOT = Path(__file__).parent.parent


def help_text(folder: Path) -> Rows:
    click_alone = partial(seconds, [sys.executable, "-c", "import click"], folder)
    yield "`--help`", *in_turns(partial(seconds, [*HARNESS, "--help"], folder), click_alone, 31), "s"


def setup(folder: Path) -> Rows:
    """Both sides start from a fresh clone, with no downloads kept."""
    clone, downloads = folder / "clone", folder / "downloads"

    def afresh(*commands: list[str]) -> float:
        for leftover in (clone, downloads):
            shutil.rmtree(leftover, ignore_errors=True)
        seconds(["git", "clone", ROOT, clone], folder)
        empty = {"UV_CACHE_DIR": str(downloads), "PIP_NO_CACHE_DIR": "1"}
        return sum(seconds(command, clone, env=empty) for command in commands)

    with_pip = (["python3", "-m", "venv", ".venv"], [".venv/bin/python", "-m", "pip", "install", "--editable", "."])
    yield "Setting the harness up", *in_turns(partial(afresh, ["scripts/setup"]), partial(afresh, *with_pip), 3), "s"
