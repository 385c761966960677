import json
import queue
import signal
import threading
from contextlib import contextmanager

import psutil
import pytest

from tests.support import working_package
from tests.support.repository import edit, write
from tests.support.runs import alive, eventually, in_background
from tests.support.working_package import RUNTIME

EXTENSIONS = f"{RUNTIME}/Communicator/GrpcExtensions.cs"
CONVERSIONS = "ml-agents-envs/mlagents_envs/rpc_utils.py"


@contextmanager
def watching(*flags, cwd, report):
    """Gives the process, and a function that waits for the next verdict's reason."""
    lines = queue.Queue()

    def next_reason():
        while "Watching for edits" not in (line := lines.get(timeout=900)):
            assert line, "the harness ended"
            print(line, end="")
        return json.loads(report.read_text())["results"][0]["reason"]

    def forward():
        for line in harness.stdout:
            lines.put(line)
        lines.put("")

    with in_background("--watch", f"--json={report}", *flags, cwd=cwd) as harness:
        threading.Thread(target=forward, daemon=True).start()
        yield harness, next_reason


@pytest.mark.trainer
@pytest.mark.dotnet
def test_each_edit_of_either_half_gives_a_new_verdict(tmp_path):
    project = working_package.with_project(tmp_path / "ml-agents")
    flags = ["--player=dotnet", "--check=echo", "--no-control"]

    with watching(*flags, cwd=project, report=tmp_path / "report.json") as (harness, next_reason):
        assert next_reason() is None
        edit(project, EXTENSIONS, "Reward = info.reward,", "Reward = 0,")
        assert next_reason() == "values-differ"
        edit(project, EXTENSIONS, "Reward = 0,", "Reward = info.reward,")
        assert next_reason() is None
        # An earlier import of the trainer must not answer for the edited one.
        write(project, {CONVERSIONS: (project / CONVERSIONS).read_text().replace("agent_info.reward for", "0 for")})
        assert next_reason() == "values-differ"
        family = [member.pid for member in psutil.Process(harness.pid).children(recursive=True)]
        harness.send_signal(signal.SIGINT)
        assert harness.wait(60) == 130

    eventually(lambda: not any(map(alive, family)), 30)


def test_two_published_halves_leave_nothing_to_watch(harness):
    run = harness("--watch", "--python=0.29.0", "--csharp=release_19", "--player=simulated")
    assert run.returncode == 2
    assert "nothing to watch" in run.stderr
