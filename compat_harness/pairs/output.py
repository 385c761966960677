"""The output folder, and the folder of each run in it."""

import time
from pathlib import Path

from compat_harness.errors import SetupError
from compat_harness.settings import Settings


def prepare(output: Path) -> Path:
    folder = output.absolute()
    try:
        # A folder that holds the user's own files gets no .gitignore.
        ours = folder.name == Settings.output.name or not folder.exists() or not any(folder.iterdir())
        folder.mkdir(parents=True, exist_ok=True)
        if ours and not (folder / ".gitignore").exists():
            (folder / ".gitignore").write_text("*\n")
    except OSError as error:
        raise SetupError(f"Cannot write to {folder}: {error.strerror}.", fix="Choose another with --output.") from error
    return folder


def new_run_folder(output: Path) -> Path:
    """Named by the time in milliseconds. Whoever makes the folder first has the id."""
    parent, run_id = prepare(output), time.time_ns() // 1_000_000
    while True:
        folder = parent / str(run_id)
        try:
            folder.mkdir()
        except FileExistsError:
            run_id += 1
            continue
        (folder / ".gitignore").write_text("*\n")
        return folder
