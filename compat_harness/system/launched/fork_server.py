"""Imports modules once, then forks to run scripts: `fork_server.py SOCKET GRACE MODULE...`. For Linux only.

The harness sends a new socket for each run, and on it one line of JSON. The server forks a supervisor, which forks
the run. The supervisor does a keeper's job: it reports the exit status, and ends all that the run started once the
harness lets go. It cannot share the keeper's code, since a trainer's Python has no psutil.
"""

from __future__ import annotations

import array
import contextlib
import ctypes
import gc
import importlib
import json
import os
import runpy
import signal
import socket
import sys
import threading
import time
from typing import Any

PR_SET_CHILD_SUBREAPER = 36
READY = b"+"


def import_if_present(module: str) -> None:
    try:
        importlib.import_module(module)
    except ModuleNotFoundError as error:
        if not f"{module}.".startswith(f"{error.name}."):
            raise


def serve(control: socket.socket, grace: float) -> Any:
    """Returns only in a run's own process, with its request."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # Supervisors need no reaping.
    control.sendall(READY)
    while True:
        descriptors = array.array("i")
        _, attached, _, _ = control.recvmsg(1, socket.CMSG_LEN(descriptors.itemsize))
        if not attached:
            os._exit(0)
        descriptors.frombytes(attached[0][2])
        with socket.socket(fileno=descriptors[0]) as harness:
            if os.fork() == 0:
                control.close()
                return fork_a_run(harness, grace)


def fork_a_run(harness: socket.socket, grace: float) -> Any:
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    os.setsid()
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    with harness.makefile("rb") as lines:
        request = json.loads(lines.readline())
    run = os.fork()
    if run == 0:
        return request
    try:
        reporter = threading.Thread(target=report_exit, args=(harness, run), daemon=True)
        reporter.start()
        harness.recv(1)
    finally:
        end_descendants(grace)
        os._exit(0)


def report_exit(harness: socket.socket, run: int) -> None:
    with contextlib.suppress(OSError):
        harness.sendall(READY)
        _, status = os.waitpid(run, 0)
        harness.sendall(b"%d\n" % (-os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status)))


def end_descendants(grace: float) -> None:
    """Each orphan becomes our child, so ending the children until none is left ends the whole tree."""
    kill_from = time.monotonic() + grace
    asked = set()
    while time.monotonic() < kill_from + 5:
        try:
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass
        except ChildProcessError:
            return
        for child in children():
            is_late = time.monotonic() >= kill_from
            if is_late or child not in asked:
                asked.add(child)
                with contextlib.suppress(OSError):
                    os.kill(child, signal.SIGKILL if is_late else signal.SIGTERM)
        time.sleep(0.005)


def children() -> list[int]:
    found = []
    for name in filter(str.isdigit, os.listdir("/proc")):
        with contextlib.suppress(OSError), open(f"/proc/{name}/stat", "rb") as stat:
            # After the program's name, in brackets, come its state and its parent.
            if stat.read().rpartition(b")")[2].split()[1:2] == [b"%d" % os.getpid()]:
                found.append(int(name))
    return found


def become(request: Any) -> None:
    log = os.open(request["log"], os.O_WRONLY | os.O_APPEND)
    os.dup2(log, 1)
    os.dup2(log, 2)
    os.close(log)
    os.chdir(request["cwd"])
    os.environ.clear()
    os.environ.update(request["env"])
    if "numpy" in sys.modules:
        sys.modules["numpy"].random.seed()  # Or every unseeded run would draw the same numbers.
    sys.argv = request["argv"]
    runpy.run_path(sys.argv[0], run_name="__main__")


def main(control: socket.socket, grace: float, modules: list[str]) -> None:
    control.set_inheritable(False)
    before = dict(os.environ)
    # Imports make many objects and little garbage, so collecting meanwhile is wasted time.
    gc.disable()
    for module in modules:
        import_if_present(module)
    if len(os.listdir("/proc/self/task")) > 1:
        sys.exit("An import started a thread, so forking is unsafe.")
    set_by_imports = {name: value for name, value in os.environ.items() if before.get(name) != value}
    # The collector would otherwise touch, and so copy, every page in every run.
    gc.freeze()
    gc.enable()
    request = serve(control, grace)
    request["env"].update(set_by_imports)
    become(request)


if __name__ == "__main__":
    main(socket.socket(fileno=int(sys.argv[1])), float(sys.argv[2]), sys.argv[3:])
