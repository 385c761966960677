"""Inference code that changed must have run."""

import json

import pytest

from compat_harness.errors import Exit
from compat_harness.results import Verdict
from tests.support.repository import git, write

RUNNER = "com.unity.ml-agents/Runtime/Inference/ModelRunner.cs"
CODE = "class ModelRunner { int Row() { return 1; } }"
RAN = {"library": "Barracuda 2.3.1-preview", "of_train": "pass", "never_ran": []}


@pytest.fixture
def verdict(gate, repo, tmp_path, monkeypatch):
    monkeypatch.setenv("COMPAT_HARNESS_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("UPM_CACHE_ROOT", str(tmp_path / "upm"))
    monkeypatch.setenv("HOME", str(tmp_path))
    write(repo, {RUNNER: CODE})
    git(repo, "add", RUNNER)
    git(repo, "-c", "user.name=-", "-c", "user.email=-@-", "commit", "--message=Add a runner")
    git(repo, "tag", "--force", "release_19")

    def run(code, evidence=RAN, **settings):
        write(repo, {RUNNER: code})
        inferred = {"verdict": Verdict.PASS, "evidence": evidence}
        report = gate(lambda *asked: inferred if asked[2] == "infer" else None, **settings)
        found = next((each for each in report.gates if each.name == "changed inference ran"), None)
        assert (report.exit_code is Exit.UNTESTED) == (found is not None and found.verdict is Verdict.ERROR)
        return found

    return run


def test_a_comment_is_no_change(verdict):
    assert verdict(f"// Runs it.\n{CODE}", player="dotnet") is None


@pytest.mark.parametrize("player", ["dotnet", "simulated"])
def test_without_the_library_a_change_is_untested(verdict, player):
    found = verdict(CODE.replace("1", "0"), player=player)
    assert found.verdict is Verdict.ERROR
    assert "in ModelRunner.cs, and no model was run" in found.message


def test_the_gate_runs_the_check_when_the_library_is_there(verdict, tmp_path):
    folder = tmp_path / "upm/packages/packages.unity.com/com.unity.barracuda@2.3.1-preview"
    write(folder, {"package.json": json.dumps({"version": "2.3.1-preview"})})
    assert verdict(CODE.replace("1", "0"), player="dotnet").verdict is Verdict.PASS


def test_a_changed_method_that_the_check_never_reached_is_untested(verdict):
    missed = {"name": "ModelRunner.Row", "path": RUNNER, "lines": "1-1", "since": "HEAD", "stubbed": False}
    found = verdict(CODE.replace("1", "0"), RAN | {"never_ran": [missed]}, player="dotnet", check=("infer",))
    assert found.verdict is Verdict.ERROR
    assert "this never ran: ModelRunner.Row" in found.message
