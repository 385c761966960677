"""Copies the player's log to the file that the user's `-logFile` names. The player itself logs only to us."""

import shutil
from pathlib import Path

from compat_harness.players import arguments
from compat_harness.settings import Settings
from compat_harness.system import cache


def write(settings: Settings, logs: list[Path]) -> list[str]:
    """Returns a note if the copy fails. A relative name starts at the logs' folder, where the players ran."""
    named = arguments.log_file(settings)
    written = [log for log in logs if log.exists()]
    if named is None or not written:
        return []
    target = (written[0].parent / named).resolve()
    if target in map(Path.resolve, written):
        return []
    try:
        # Pairs that run side by side all name the same file.
        with cache.one_at_a_time("log-copy"), target.open("wb") as copy:
            for log in written:
                with log.open("rb") as original:
                    shutil.copyfileobj(original, copy)
    except OSError as error:
        return [f"The player's log could not be copied to {target}: {error.strerror}."]
    return []
