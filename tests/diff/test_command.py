import json

import pytest

from tests.support.repository import edit, git
from tests.support.repository_memory import RUNTIME


def test_a_clean_tree(harness, repo):
    done = harness("diff", "HEAD", cwd=repo / "Project")
    assert (done.returncode, done.stdout) == (0, "No change to the contract was found.\n")


def test_a_break_in_the_working_tree(harness, repo, tmp_path):
    edit(repo, f"{RUNTIME}/Academy.cs", "--mlagents-port", "--other-port")
    status = git(repo, "status", "--porcelain", "--ignored")
    done = harness("diff", "Release 19", "--repo", repo, "--json", "out/d.json", "--markdown", "d.md")
    assert done.returncode == 1
    assert "--other-port" in done.stdout
    document = json.loads((tmp_path / "out/d.json").read_text())
    assert (document["schema"], document["old"], document["new"]) == (1, "Release 19", "local")
    assert {(f["level"], f["surface"]) for f in document["findings"]} == {("break", "wire")}
    assert (tmp_path / "d.md").read_text().startswith("## Breaking changes\n\n### Communication")
    assert git(repo, "status", "--porcelain", "--ignored") == status


def test_a_warning_alone_exits_zero(harness, repo):
    edit(repo, f"{RUNTIME}/Agent.cs", "m_Reward = 0f", "m_Reward = 1f")
    done = harness("diff", "HEAD", cwd=repo)
    assert done.returncode == 0
    assert "0 breaks, 1 warning" in done.stdout


def test_a_bare_repository(harness, repo, tmp_path):
    git(tmp_path, "clone", "--quiet", "--bare", repo, "bare.git")
    done = harness("diff", "0.15.0", "release_1", "--repo", "bare.git")
    assert done.returncode == 1
    assert "0.15.0 to 1.0.0" in done.stdout
    without_new = harness("diff", "0.15.0", "--repo", "bare.git")
    assert without_new.returncode == 2
    assert "bare repository" in without_new.stderr


def test_two_releases_outside_a_checkout(harness, tmp_path):
    done = harness("diff", "0.16.0", "release_15", "--json", "d.json")
    assert done.returncode == 1
    findings = json.loads((tmp_path / "d.json").read_text())["findings"]
    breaks = {(f["surface"], f["kind"]) for f in findings if f["level"] == "break"}
    assert breaks >= {("wire", "field-abandoned"), ("cli", "option-removed"), ("python-api", "name-removed")}
    assert {f["kind"] for f in findings if f["surface"] == "csharp-api"} == {"unread"}


@pytest.mark.parametrize(
    ("inside", "names", "status", "said"),
    [
        (True, ["release_3"], 125, "git fetch origin tag release_3"),
        (True, ["HEAD", "relase_19"], 2, "Did you mean release_19"),
        (False, ["0.16.0"], 2, "no working tree"),
        (False, ["main", "0.16.0"], 2, "give --repo"),
    ],
)
def test_bad_revisions(harness, repo, inside, names, status, said):
    done = harness("diff", *names, cwd=repo if inside else None)
    assert done.returncode == status
    assert said in done.stderr
    assert "Traceback" not in done.stderr
