"""The release gate."""

import pytest

from tests.support.repository import commit, edit, field, git, rewrite_schema

pytestmark = pytest.mark.trainer

QUICK = ["--player=simulated", "--check=llapi"]


ACADEMY = "com.unity.ml-agents/Runtime/Academy.cs"


def cells(run):
    return {(r["python"], r["csharp"]): r["reason"] or r["verdict"] for r in run.results}


def gates(run):
    return {gate["name"]: gate["verdict"] for gate in run.report["gates"] if gate["verdict"] != "pass"}


def test_release_check_needs_real_evidence_unless_told_otherwise(judged, repo):
    (repo / "draft.txt").write_text("not committed")
    refused = judged("release-check", *QUICK, cwd=repo)
    assert (refused.returncode, gates(refused)) == (125, {"real evidence": "error"})
    assert refused.stdout.splitlines()[-1].startswith("No")

    allowed = judged("release-check", "--allow-simulated", "--continue", *QUICK, cwd=repo)
    assert allowed.returncode == 0
    assert set(cells(allowed)) == {("local", "local"), ("local", "release_19"), ("0.28.0", "local")}
    assert allowed.report["release"] == {
        "ready": True,
        "commit": git(repo, "rev-parse", "HEAD"),
        "uncommitted": ["draft.txt"],
        "baseline": "release_19",
    }


def test_release_check_says_no_to_what_the_runs_alone_would_pass(judged, repo):
    (repo / "compat.yaml").write_text("matrix: [{python: local, csharp: local}]")
    edit(repo, ACADEMY, '"1.5.0"', '"1.6.0"')
    edit(repo, "gym-unity/gym_unity/__init__.py", '"0.28.0"', '"0.29.0"')
    run = judged("release-check", "--allow-simulated", *QUICK, cwd=repo)
    assert (run.returncode, set(cells(run).values())) == (1, {"pass"})
    assert gates(run) == {"same protocol": "fail", "Python versions agree": "fail"}


def test_release_check_blocks_a_wire_break_without_a_bump(judged, repo):
    (repo / "compat.yaml").write_text("matrix: [{python: local, csharp: local}]")
    rewrite_schema(
        repo, lambda schema: setattr(field(schema["AgentInfoProto"], "group_reward"), "number", 70), sides=["csharp"]
    )
    commit(repo, "Renumber")
    run = judged("release-check", "--allow-simulated", *QUICK, cwd=repo)
    assert (run.returncode, gates(run)) == (1, {"no silent wire break": "fail"})


def test_release_check_gives_no_clean_bill_for_a_wire_that_it_cannot_read(judged, repo):
    (repo / "compat.yaml").write_text("matrix: [{python: local, csharp: local}]")
    git(repo, "rm", "--quiet", "-r", "--cached", "com.unity.ml-agents/Runtime/Grpc")
    git(repo, "commit", "--quiet", "-m", "No generated code")
    git(repo, "tag", "release_99")
    run = judged("release-check", "--allow-simulated", *QUICK, cwd=repo)
    assert (run.returncode, gates(run)) == (125, {"no silent wire break": "error"})
    assert run.report["release"]["baseline"] == "release_99"


def test_release_check_takes_untested_as_no(judged, repo):
    (repo / "compat.yaml").write_text("matrix: [{python: local, csharp: release_18}]")
    run = judged("release-check", "--allow-simulated", *QUICK, cwd=repo)
    assert (run.returncode, gates(run)) == (125, {"all tested": "error"})
