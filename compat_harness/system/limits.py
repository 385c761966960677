"""Signs that this machine, and not the pair, ended a run: no disk, no memory, or no more processes."""

import errno
import os
import re
import tempfile
import threading
from pathlib import Path

from compat_harness.errors import SetupError
from compat_harness.system import logs

# What each player needs, with its worker in the trainer and its tap. Threads count against the limit on processes.
_THREADS_FOR_A_PLAYER = 32
_BYTES_FOR_A_RUN = 1_500_000_000
_PROBE_BYTES = 1024 * 1024
_PROCESS_FIX = "Raise `ulimit -u`, or the container's limit on pids, or lower --jobs and --num-envs."


def runs_at_once() -> int:
    """How many trainers this machine has the cores and the free memory for."""
    import psutil

    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, min(cores, psutil.virtual_memory().available // _BYTES_FOR_A_RUN))


def require_room_for_threads(players: int = 1) -> None:
    """gRPC hangs for good when it cannot start a thread, so a low limit must be found before it is used."""
    release = threading.Event()
    started = []
    try:
        for _ in range(_THREADS_FOR_A_PLAYER * players):
            thread = threading.Thread(target=release.wait, daemon=True)
            thread.start()
            started.append(thread)
    except RuntimeError as error:
        raise too_few_processes() from error
    finally:
        release.set()
        for thread in started:
            thread.join()


def too_few_processes() -> SetupError:
    return SetupError("This machine's limit on processes and threads is too low for a run.", fix=_PROCESS_FIX)


def as_setup_error(error: Exception) -> SetupError | None:
    """What an exception in the harness itself says about the machine, if anything."""
    if isinstance(error, RuntimeError) and "can't start new thread" in str(error):
        return too_few_processes()
    if not isinstance(error, OSError):
        return None
    if error.errno == errno.EAGAIN:
        return too_few_processes()
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return SetupError(f"The disk is full: {error}.", fix="Free some space, or choose another disk with --output.")
    return SetupError(f"{error}.")


def is_full(folder: Path) -> bool:
    """Tries to write a file, since the free space does not show a quota."""
    try:
        with tempfile.TemporaryFile(dir=folder) as probe:
            probe.write(bytes(_PROBE_BYTES))
    except OSError as error:
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    return False


def kills_for_memory() -> int:
    """How many processes Linux has killed for lack of memory since it started. Elsewhere always 0."""
    match: re.Match[str] | None = logs.first_match(Path("/proc/vmstat"), r"^oom_kill (\d+)")
    return int(match[1]) if match else 0
