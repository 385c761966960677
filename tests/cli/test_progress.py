"""What a terminal shows while stages run."""

import os
import subprocess
import sys
from contextlib import suppress

import pytest

from tests.support.players import ROOT

TWO_STAGES = """
import pathlib, sys
from compat_harness.cli.progress import ConsoleProgress

progress, log = ConsoleProgress(), pathlib.Path("build.log")
log.write_text("$ uv pip install\\nResolved 42 packages\\nDownloading [torch] \\x1b[2J(700MiB)\\n")
with progress.stage("install", "trainer 0.29.0", log), progress.stage("compile", "the C#"):
    progress.note("This takes a while.")
    sys.stdin.readline()
"""


def test_a_terminal_shows_every_stage_under_way_with_the_last_line_of_its_log(tmp_path):
    pty = pytest.importorskip("pty")
    screen, terminal = pty.openpty()
    env = os.environ | {"TERM": "xterm", "COLUMNS": "120", "PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-c", TWO_STAGES]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=terminal, cwd=tmp_path, env=env) as program:
        os.close(terminal)
        shown = b""
        while b"compile" not in shown.partition(b"(700MiB)")[2]:
            shown += os.read(screen, 4096)
        program.stdin.close()
        with suppress(OSError):  # A terminal that nobody reads would block the program.
            while os.read(screen, 4096):
                pass
    os.close(screen)

    assert program.returncode == 0
    assert b" s) Downloading [torch]" in shown
    assert b"\x1b[2J" not in shown


def test_a_pipe_gets_one_plain_line_for_each_stage(tmp_path):
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    done = subprocess.run([sys.executable, "-c", TWO_STAGES], input=b"\n", capture_output=True, cwd=tmp_path, env=env)

    assert done.stderr.splitlines() == [b"install  trainer 0.29.0", b"compile  the C#", b"note     This takes a while."]
