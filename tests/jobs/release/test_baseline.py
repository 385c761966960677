import pytest

from compat_harness.errors import UsageError
from compat_harness.jobs.release import baseline
from compat_harness.results import Verdict
from compat_harness.source.repository import Repository
from tests.support.repository import commit, edit, git, write

MANIFEST = "com.unity.ml-agents/package.json"


def chosen(repo, version):
    tag, warnings = baseline.choose(Repository(repo), version)
    return tag, [warning.message for warning in warnings]


def release_on_a_branch(repo, tag, version):
    git(repo, "checkout", "--quiet", "--detach", "release_19")
    edit(repo, MANIFEST, "2.2.1-exp.1", version)
    commit(repo, "Release")
    git(repo, "tag", tag)
    git(repo, "checkout", "--quiet", "main")


def test_a_release_branch_that_was_never_merged_back_counts(repo):
    release_on_a_branch(repo, "release_20", "2.3.0-exp.3")
    git(repo, "tag", "release_20_docs", "release_20")
    assert chosen(repo, "2.3.0-exp.4") == ("release_20", [])


def test_releases_that_the_catalogue_lacks_are_ordered_by_their_manifests(repo):
    release_on_a_branch(repo, "release_98", "9.0.0")
    release_on_a_branch(repo, "com.unity.ml-agents_9.1.0", "9.1.0")
    release_on_a_branch(repo, "release_99", "8.0.1")
    assert chosen(repo, "9.2.0") == ("com.unity.ml-agents_9.1.0", [])
    assert chosen(repo, "9.0.1")[0] == "release_98"


def test_a_patch_to_an_old_line_is_compared_with_that_line_and_says_so(repo):
    git(repo, "checkout", "--quiet", "release_1")
    commit(repo, "A patch")
    tag, [warning] = chosen(repo, "1.0.9")
    assert tag == "release_1"
    assert "release_19 is later" in warning


def test_a_tagged_tree_is_not_compared_with_itself(repo):
    write(repo, {"compat-results/log.txt": ""})
    assert chosen(repo, "2.2.1-exp.1") == ("release_15", [])
    git(repo, "tag", "--delete", "0.12.1", "0.15.0", "release_1", "release_15")
    tag, [warning] = chosen(repo, "2.2.1-exp.1")
    assert tag == "release_19"
    assert "compared with itself" in warning


def test_without_tags_the_answer_is_no_unless_a_baseline_is_named(gate, repo):
    git(repo, "tag", "--delete", *git(repo, "tag").split())
    [unmet] = (each for each in gate().gates if each.verdict is not Verdict.PASS)
    assert "git fetch --tags" in unmet.message

    report = gate(baseline="HEAD")
    assert report.extra["release"]["ready"]
    assert ("git:HEAD", "local") in {(result.python, result.csharp) for result in report.results}


@pytest.mark.parametrize("name", ["local", "relase_19", "./folder", ""])
def test_a_baseline_that_names_no_commit(repo, name):
    with pytest.raises(UsageError):
        baseline.revision(Repository(repo), name)
