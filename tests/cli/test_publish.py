"""Report files are written before anything is printed, and whatever happens."""

import json
import os
import signal
import subprocess
import sys

import pytest

from tests.support.players import ROOT
from tests.support.runs import eventually
from tests.support.systems import needs_unix

PAIR = ["--python=0.29.0", "--player=simulated", "--check=train", "--check=llapi"]
PROGRAM = """
import pathlib, signal, time
from compat_harness.errors import UsageError
from compat_harness.system.process import interrupted, stop_if_interrupted
from tests.support import scripted

def answer(python, csharp, check):
    if check == "llapi":
        {second_check}

if hasattr(signal, "SIGHUP"):
    signal.signal(signal.SIGHUP, signal.SIG_DFL)  # The suite may itself run under nohup.
scripted.run_command_line(answer)
"""


@pytest.fixture
def start(tmp_path):
    def run(*flags, second_check="pass", env=None, **streams):
        command = [sys.executable, "-c", PROGRAM.format(second_check=second_check), *flags, "--json=r.json"]
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT} | streams
        variables = os.environ | {"PYTHONPATH": str(ROOT)} | (env or {})
        return subprocess.Popen(command, cwd=tmp_path, env=variables, text=True, **streams)

    return run


def verdicts(folder):
    return [result["verdict"] for result in json.loads((folder / "r.json").read_text())["results"]]


@pytest.mark.parametrize("command", ["run", "matrix"])
def test_a_closed_pipe_costs_neither_the_report_nor_the_exit_code(start, tmp_path, command):
    reading, writing = os.pipe()
    os.close(reading)
    with start(command, *PAIR, stdout=writing) as harness:
        os.close(writing)
        assert harness.wait() == 0
    assert verdicts(tmp_path) == ["pass", "pass"]


def test_a_step_summary_that_cannot_be_written_is_said_and_changes_nothing(start, tmp_path):
    with start(*PAIR, env={"GITHUB_STEP_SUMMARY": str(tmp_path / "absent/summary.md")}) as harness:
        assert "Cannot write GitHub's step summary" in harness.communicate()[0]
    assert (harness.returncode, verdicts(tmp_path)) == (0, ["pass", "pass"])


def test_a_report_that_cannot_be_written_costs_no_other(start, tmp_path):
    (tmp_path / "file").touch()
    with start(*PAIR, "--markdown=file/r.md") as harness:
        assert f"Cannot write file{os.sep}r.md" in harness.communicate()[0]
    assert (harness.returncode, verdicts(tmp_path)) == (125, ["pass", "pass"])


@needs_unix
def test_a_closed_terminal_is_an_interruption(start, tmp_path):
    waits_as_checks_do = "time.sleep(0.5); pathlib.Path('waiting').touch(); interrupted.wait(60); stop_if_interrupted()"
    with start(*PAIR, second_check=waits_as_checks_do) as harness:
        eventually((tmp_path / "waiting").exists)
        harness.send_signal(signal.SIGHUP)
        harness.communicate()
    assert (harness.returncode, verdicts(tmp_path)) == (130, ["pass", "error"])


def test_a_usage_error_in_a_later_check_keeps_the_earlier_results(start, tmp_path):
    with start(*PAIR, second_check="raise UsageError('No such scene.')") as harness:
        output = harness.communicate()[0]
    assert (harness.returncode, verdicts(tmp_path)) == (2, ["pass", "error"])
    assert "PASS train" in output
    assert "Error: No such scene." in output


def test_a_search_that_cannot_go_on_reports_the_runs_that_it_made(start, tmp_path):
    with start("bisect", "--side=csharp", "--good=release_18", "--bad=release_19", *PAIR) as harness:
        assert "is not bad" in harness.communicate()[0]
    assert (harness.returncode, verdicts(tmp_path)) == (2, ["pass", "pass"])


@pytest.mark.trainer
def test_an_output_folder_that_cannot_be_written_is_each_cells_result(judged, tmp_path):
    # Permissions do not stop root, and a file in the way stops everyone.
    (tmp_path / "file").touch()
    run = judged("matrix", *PAIR, "--output=file/out")
    assert (run.returncode, [result["verdict"] for result in run.results]) == (125, ["error", "error"])
    assert "--output" in run.results[0]["fix"]
