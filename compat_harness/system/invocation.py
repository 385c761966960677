"""Command lines for the user to paste. They start the harness the way that it is running now."""

import os
import shutil
import sys
from pathlib import Path

import compat_harness
from compat_harness.system import platforms
from compat_harness.system.secrets import redacted


def command_line(*arguments: str) -> str:
    return platforms.current().command_line([*_program(), *map(redacted, arguments)])


def _program() -> list[str]:
    """Names the interpreter in full. A launcher such as uvx or `uv run` puts it on the PATH for this run only."""
    module = [sys.executable, "-m", compat_harness.__name__]
    home = Path(compat_harness.__file__).resolve().parent.parent
    lent = [Path.cwd(), *map(Path, filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep)))]
    # A copy that was found through the current folder or PYTHONPATH would not be found from elsewhere.
    if home in map(Path.resolve, lent) and (env := shutil.which("env")):
        return [env, f"PYTHONPATH={home}", *module]
    return module
