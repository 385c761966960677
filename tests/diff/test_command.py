import json
import shlex

import pytest

from compat_harness.cli import commands
from compat_harness.compatibility import catalog
from compat_harness.errors import HarnessError
from compat_harness.jobs.diff import diff
from compat_harness.source.repository import Repository
from tests.support.repository import edit, git
from tests.support.repository_diff import the
from tests.support.repository_memory import PACKAGE, RUNTIME, release


def test_a_clean_tree(repo):
    assert diff(Repository(repo), "HEAD").findings == []


def test_a_break_in_the_working_tree(harness, repo, tmp_path):
    edit(repo, f"{RUNTIME}/Academy.cs", "--mlagents-port", "--other-port")
    status = git(repo, "status", "--porcelain", "--ignored")
    done = harness("diff", "Release 19", "--repo", repo, "--json", "out/d.json", "--markdown", "d.md", "--junit=d.xml")
    assert done.returncode == 1
    assert "--other-port" in done.stdout
    document = json.loads((tmp_path / "out/d.json").read_text())
    assert (document["schema"], document["old"], document["new"]) == (1, "Release 19", "local")
    assert {(f["level"], f["surface"]) for f in document["findings"]} == {("break", "wire")}
    assert (tmp_path / "d.md").read_text().startswith("## Breaking changes\n\n### Communication")
    assert (tmp_path / "d.xml").read_text().count("<failure ") == len(document["findings"])
    assert git(repo, "status", "--porcelain", "--ignored") == status


def test_a_warning_alone_exits_zero(harness, repo):
    edit(repo, f"{RUNTIME}/Agent.cs", "m_Reward = 0f", "m_Reward = 1f")
    done = harness("diff", "HEAD", cwd=repo / "Project")
    assert done.returncode == 0
    assert "0 breaks, 1 warning" in done.stdout


def test_a_bare_repository(harness, repo, tmp_path):
    git(tmp_path, "clone", "--quiet", "--bare", repo, "bare.git")
    done = harness("diff", "0.15.0", "release_1", "--repo", "bare.git")
    assert done.returncode == 1
    assert "0.15.0 to 1.0.0" in done.stdout
    without_new = harness("diff", "0.15.0", "--repo", "bare.git")
    assert without_new.returncode == 2
    assert "bare or remote repository" in without_new.stderr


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
def test_bad_revisions(repo, inside, names, status, said):
    with pytest.raises(HarnessError) as refusal:
        diff(Repository(repo) if inside else None, *names)
    assert refusal.value.exit_code == status
    assert said in f"{refusal.value.message} {refusal.value.fix}"


def test_the_run_that_settles_it_names_both_revisions_and_the_repository(repo):
    edit(repo, f"{RUNTIME}/Agent.cs", "m_Reward = 0f", "m_Reward = 1f")
    [finding] = diff(Repository(repo), "release_19").findings
    words = shlex.split(finding.fix.partition("-m compat_harness")[2])
    asked = commands.get_command(None, "run").make_context("run", words).params
    old = git(repo, "rev-parse", "release_19")[:12]
    assert (asked["python"], asked["csharp"], asked["repo"]) == (f"git:{old}", "local", str(repo))


def test_published_packages_are_compared_when_they_can_be_had(tmp_path, monkeypatch):
    for tag in ("release_15", "release_19"):
        tree = release(tag)
        if tag == "release_19":
            tree = tree.edited(f"{RUNTIME}/Agent.cs", "public void AddReward", "void AddReward")
        folder = f"packages/packages.unity.com/{PACKAGE}@{catalog.find_package(tag).version}"
        tree.moved(PACKAGE, folder).export([folder], tmp_path)
    monkeypatch.setenv("UPM_CACHE_ROOT", str(tmp_path))
    findings = diff(None, "release_15", "release_19").findings
    assert "Agent.AddReward" in the(findings, "member-hidden").message
