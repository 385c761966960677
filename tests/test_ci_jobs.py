"""The GitHub and GitLab jobs that users copy."""

import os
import re
import shlex
import subprocess
import sys

import pytest
import yaml

from compat_harness.cli import commands
from tests.support.players import ROOT
from tests.support.repository import commit, edit, git
from tests.support.repository_memory import RUNTIME
from tests.support.systems import needs_unix


def github_lines():
    jobs = yaml.safe_load((ROOT / ".github/workflows/compatibility.yml").read_text())["jobs"]
    return [step.get("run", "") for job in jobs.values() for step in job["steps"]]


def gitlab_lines():
    jobs = yaml.safe_load((ROOT / ".gitlab/compatibility.yml").read_text())
    return [line for job in jobs.values() for line in job.get("script", ())]


@pytest.mark.parametrize("lines", [github_lines, gitlab_lines])
def test_every_command_parses_and_every_run_is_of_the_real_csharp(lines):
    players = {}
    for arguments in re.findall(r"-m compat_harness (.*?)(?:\|\|.*)?$", "\n".join(lines()), re.M):
        words = shlex.split(arguments)
        name = "run" if words[0].startswith("-") else words.pop(0)
        players[name] = commands.get_command(None, name).make_context(name, words).params.get("player")
    assert players == {"diff": None, "run": "dotnet", "matrix": "dotnet", "cache": None, "merge": None}


@needs_unix
@pytest.mark.parametrize("lines", [github_lines, gitlab_lines])
def test_the_diff_job_fails_a_request_that_breaks_the_wire(lines, repo):
    base = git(repo, "rev-parse", "HEAD")
    edit(repo, f"{RUNTIME}/Academy.cs", "--mlagents-port", "--other-port")
    commit(repo, "Rename the flag")
    [line] = [line for line in lines() if "compat_harness diff" in line]
    variables = {"PYTHONPATH": str(ROOT), "CI_MERGE_REQUEST_DIFF_BASE_SHA": base}
    script = line.replace("python", shlex.quote(sys.executable), 1)
    assert subprocess.run(["sh", "-c", script], cwd=repo, env=os.environ | variables).returncode == 1
    assert "--other-port" in next(repo.rglob("changes.md")).read_text()


@needs_unix
@pytest.mark.parametrize(("own", "used"), [({}, "./compat-harness"), ({"COMPAT_HARNESS_SOURCE": "a.whl"}, "a.whl")])
def test_the_gitlab_jobs_install_from_the_users_source(own, used):
    job = yaml.safe_load((ROOT / ".gitlab/compatibility.yml").read_text())[".compatibility"]
    [line] = [line for line in job["before_script"] if "pip install" in line]
    # In GitLab a job's variables outrank those at the top of the user's file.
    variables = own | job["variables"]
    said = subprocess.check_output(["/bin/sh", "-c", line.replace("python", "echo", 1)], env=variables, text=True)
    assert said.split()[-1] == used
