"""Helpers for tests that run the command line."""

import hashlib
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import psutil

from tests.support.players import ROOT
from tests.support.systems import ON_WINDOWS

EARLY, LATE = "0.15.0", "0.29.0"
PARTNER = {EARLY: "0.15.0", LATE: "release_19"}


def outcome(run):
    """The exit code with the deciding result's verdict and reason."""
    return run.returncode, run.result["verdict"], run.result["reason"]


def everything_in(folder, *, but=("compat-results",)):
    """Every file's content, mode and time, the git folder included."""
    files = (path for path in folder.rglob("*") if path.is_file() and not set(but) & set(path.parts))
    return {
        str(path): (hashlib.sha256(path.read_bytes()).hexdigest(), path.stat().st_mode, path.stat().st_mtime_ns)
        for path in files
    }


@contextmanager
def in_background(*args, cwd, env=None):
    command = [sys.executable, "-m", "compat_harness", *map(str, args)]
    variables = os.environ | {"PYTHONPATH": str(ROOT)} | (env or {})
    with subprocess.Popen(
        command, cwd=cwd, env=variables, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as run:
        try:
            yield run
        finally:
            run.kill()


def eventually(condition, seconds=900):
    """The wait is long only because a first run may have a trainer to install."""
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.05)
    return found


def alive(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def signals(*names):
    """None on Windows, where one process cannot send another a signal."""
    return [] if ON_WINDOWS else [getattr(signal, name) for name in names]
