"""`--repo URL`: a remote repository is fetched only as far as it is read."""

import socket

import pytest

from compat_harness.errors import SetupError, UsageError
from compat_harness.source import places
from compat_harness.source.discovery import open_repository
from compat_harness.source.remote import RemoteRepository
from compat_harness.source.revisions import find_commit
from compat_harness.system import cache
from compat_harness.system.progress import Progress
from tests.support import git_server
from tests.support.holdings import ACADEMY
from tests.support.repository import commit, edit, git


@pytest.fixture(autouse=True)
def empty_cache(template_repo, tmp_path, monkeypatch):
    monkeypatch.setenv("COMPAT_HARNESS_CACHE", str(tmp_path / "cache"))


def fetched(remote):
    return set(git(remote.root, "cat-file", "--batch-all-objects", "--batch-check=%(objectname)").split())


def test_only_the_commit_and_the_folder_that_are_read_are_fetched(repo):
    with git_server.serving(repo) as url:
        remote = open_repository(url)
        tree = remote.at(find_commit(remote, "release_15"))
        assert tree.text(ACADEMY).strip() == git(repo, "show", f"release_15:{ACADEMY}")
    ids = [git(repo, "rev-parse", name) for name in ("release_1", f"release_15:{places.TRAINER_DISTRIBUTION}/setup.py")]
    assert fetched(remote).isdisjoint(ids)


def test_a_tag_then_needs_no_network_and_a_branch_is_never_stale(repo):
    with git_server.serving(repo) as url:
        first = open_repository(url)
        first.at(first.resolve("release_15")).read(ACADEMY)
        before = first.resolve("main")
        edit(repo, ACADEMY, "class", "partial class")
        after = commit(repo, "Move on")
        assert open_repository(url).resolve("main") == after != before
    offline = open_repository(url)
    assert offline.at(offline.resolve("release_15")).read(ACADEMY)
    with pytest.raises(SetupError, match="could not be read"):
        offline.resolve("main")


def test_the_history_is_fetched_for_a_commit_id_or_a_search(repo):
    early, tip = git(repo, "rev-parse", "main~2"), git(repo, "rev-parse", "main")
    with git_server.serving(repo) as url:
        remote = open_repository(url)
        assert [remote.resolve(name) for name in (early[:10], "HEAD~2", "main")] == [early, early, tip]
        assert len(remote.history(tip, after=early)) == 2
        with pytest.raises(UsageError, match="neither a ref in git:"):
            find_commit(remote, "relase_15")
        with pytest.raises(SetupError, match="has no tag release_10"):
            find_commit(remote, "release_10")


def test_a_remote_that_says_nothing_is_given_up_and_its_password_is_kept_nowhere():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"http://me:hunter2@127.0.0.1:{silent.getsockname()[1]}/ml-agents.git"
        with pytest.raises(SetupError, match="did not answer") as raised:
            RemoteRepository(url, Progress(), patience=0.5).resolve("main")
    assert "hunter2" not in raised.value.message
    assert not any(b"hunter2" in file.read_bytes() for file in cache.root().rglob("*") if file.is_file())


def test_diff_takes_a_url(harness, repo):
    with git_server.serving(repo) as url:
        run = harness("diff", "release_15", "release_19", f"--repo={url}")
    assert (run.returncode, "model version 3" in run.stdout) == (1, True)
