"""Runs one command, and ends everything that it started once the harness lets go or dies.

Prints the command's exit status as one line. Standard input is a pipe from the harness: it closes
even after `kill -9`, and that is the signal to clean up. The command's output goes to standard error.
"""

from __future__ import annotations

import contextlib
import os
import signal
import subprocess
import sys
import threading
import time
from typing import Any

PR_SET_CHILD_SUBREAPER = 36
COULD_NOT_START = 127


def adopt_orphans() -> bool:
    """On Linux, orphaned descendants become our children, so that we can still end them."""
    if sys.platform != "linux":
        return False
    import ctypes

    return bool(ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) == 0)


def report(status: int) -> None:
    with contextlib.suppress(OSError):
        sys.stdout.write(f"{status}\n")
        sys.stdout.flush()


def end_descendants(remembered: set[Any], grace: float) -> None:
    import psutil

    kill_from = time.monotonic() + grace
    asked = set()
    while time.monotonic() < kill_from + 5:
        alive = False
        for process in remembered.union(psutil.Process().children(recursive=True)):
            with contextlib.suppress(psutil.Error):
                if not process.is_running() or process.status() == psutil.STATUS_ZOMBIE:
                    continue
                alive = True
                remembered.add(process)
                if time.monotonic() >= kill_from:
                    process.kill()
                elif process not in asked:
                    asked.add(process)
                    process.terminate()
        if not alive:
            break
        time.sleep(0.005)
    psutil.wait_procs(psutil.Process().children(), timeout=0)


def main(grace: float, command: list[str]) -> None:
    adopting = adopt_orphans()
    try:
        # The command gets any descriptor that the harness passed. On Windows none is.
        child = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=sys.stderr, close_fds=os.name == "nt")
    except OSError as error:
        print(f"Could not start {command[0]}: {error.strerror}", file=sys.stderr)
        report(COULD_NOT_START)
        return
    released = threading.Event()

    def wait_for_release() -> None:
        open(sys.stdin.fileno(), "rb", buffering=0, closefd=False).read()  # noqa: SIM115
        released.set()

    signal.signal(signal.SIGTERM, lambda *_: released.set())
    remembered: set[Any] = set()
    # Even if no thread can be started, the command must not be left behind.
    try:
        threading.Thread(target=wait_for_release, daemon=True).start()
        threading.Thread(target=lambda: report(child.wait()), daemon=True).start()

        import psutil

        while not released.wait(None if adopting else 0.2):
            remembered.update(psutil.Process().children(recursive=True))
    finally:
        end_descendants(remembered, grace)


if __name__ == "__main__":
    main(float(sys.argv[1]), sys.argv[2:])
