"""A repository of the package alone, and a partial clone."""

import pytest

from compat_harness.errors import SetupError, UsageError
from compat_harness.packages import lookup
from compat_harness.source import manifests, places
from compat_harness.source.discovery import open_repository
from compat_harness.source.repository import Repository
from compat_harness.source.revisions import find_commit
from tests.support.holdings import ACADEMY, package_files, snapshot
from tests.support.repository import commit, git, write


def tagged(root, files_by_tag):
    root.mkdir()
    git(root, "init", "--quiet", "--initial-branch=main")
    for tag, files in files_by_tag.items():
        write(root, files)
        commit(root, tag)
        git(root, "tag", tag)
    return root


@pytest.fixture
def package_repo(tmp_path):
    return tagged(tmp_path / "package", {version: package_files(version) for version in ("2.0.0-exp.1", "2.0.0")})


def test_a_package_repository_is_laid_out_like_the_whole_one(package_repo, tmp_path, monkeypatch):
    write(package_repo, {"Runtime/New.cs": ""})
    monkeypatch.chdir(package_repo / "Runtime")
    repository = open_repository(None)
    old = repository.at(find_commit(repository, "release_17"))
    old.export(places.CSHARP_FOLDERS, tmp_path / "copy")

    assert (repository.package_only, repository.has_trainer) == (True, False)
    assert repository.working_tree.paths(*places.CSHARP_ROOTS) == [ACADEMY, f"{places.PACKAGE}/Runtime/New.cs"]
    assert repository.uncommitted() == [f"{places.PACKAGE}/Runtime/New.cs"]
    assert b"2.0.0-exp.1" in (tmp_path / "copy" / ACADEMY).read_bytes()
    assert repository.object_id(old.commit, places.PACKAGE) != repository.object_id("HEAD", places.PACKAGE)


def test_a_tag_wins_over_a_branch_of_the_same_name_in_a_bare_clone_too(package_repo, tmp_path):
    git(package_repo, "branch", "2.0.0", "HEAD~1")
    git(tmp_path, "clone", "--quiet", "--bare", package_repo, "bare")
    repository = open_repository(tmp_path / "bare")

    assert manifests.version_of(repository.at(find_commit(repository, "2.0.0"))) == "2.0.0"
    assert manifests.version_of(lookup.on_this_machine("2.0", repository)) == "2.0.0"
    with pytest.raises(SetupError, match=r"tag 2\.1\.0-exp\.1 is not in"):
        find_commit(repository, "release_18")


def test_changes_to_a_path_come_newest_first_with_their_real_parents(tmp_path):
    edits = {"a": {"x": "1"}, "b": {"x": "2"}, "c": {"y": "1"}, "d": {"x": "3"}, "e": {"x": "4"}}
    repository = Repository(tagged(tmp_path / "edits", edits))
    a, b, c, d = map(repository.resolve, "abcd")

    assert repository.changes_to(["x"], d, 9) == [(d, c), (b, a)]
    assert repository.changes_to(["x"], d, 1) == [(d, c)]


def test_another_npm_package_is_refused(tmp_path):
    with pytest.raises(UsageError, match="not the package itself"):
        open_repository(tagged(tmp_path / "site", {"1.0.0": {"package.json": "{}"}}))


def test_a_package_with_no_tag_borrows_the_nearest_example_project(tmp_path):
    release = package_files("2.0.0-exp.1", f"{places.PACKAGE}/") | {
        f"{places.PACKAGE}/Runtime/Gone.cs": "",
        "Project/Assets/Ball.cs": "ball",
        "ml-agents-envs/setup.py": "",
    }
    repository = open_repository(tagged(tmp_path / "whole", {"release_17": release, f"{places.PACKAGE}_2.0.0": {}}))
    write(tmp_path / "own", package_files("2.0.1"))
    tree = lookup.with_example_project(lookup.at_path(tmp_path / "own").tree, repository)
    tree.export(places.CSHARP_FOLDERS, tmp_path / "copy")

    assert repository.has_trainer
    assert lookup.on_this_machine("2.0.0", repository) is None, "that tag holds the preview"
    assert tree.paths("Project", *places.CSHARP_ROOTS) == ["Project/Assets/Ball.cs", ACADEMY]
    assert b"2.0.1" in (tmp_path / "copy" / ACADEMY).read_bytes()
    assert (tmp_path / "copy/Project/Assets/Ball.cs").exists()
    assert "release_17" in tree.notes[0]


@pytest.fixture(params=["blob:none", "tree:0"])
def partial_clone(package_repo, tmp_path, request):
    git(package_repo, "config", "uploadpack.allowFilter", "true")
    git(package_repo, "config", "uploadpack.allowAnySHA1InWant", "true")
    git(tmp_path, "clone", "--quiet", f"--filter={request.param}", package_repo.as_uri(), "partial")
    return tmp_path / "partial"


def test_a_partial_clone_is_read_without_a_change_to_its_git_folder(partial_clone):
    before = snapshot(partial_clone)
    assert b"2.0.0-exp.1" in lookup.on_this_machine("release_17", open_repository(partial_clone)).read(ACADEMY)
    assert snapshot(partial_clone) == before


def test_a_partial_clone_whose_remote_is_away_is_a_setup_error(partial_clone, package_repo, tmp_path):
    package_repo.rename(tmp_path / "away")
    repository = open_repository(partial_clone)
    old = lookup.on_this_machine("release_17", repository)

    for attempt in (lambda: old.read(ACADEMY), lambda: old.export([places.PACKAGE], tmp_path / "copy")):
        with pytest.raises(SetupError, match="is a partial clone"):
            attempt()
    assert b'"2.0.0"' in lookup.on_this_machine("2.0.0", repository).read(ACADEMY)
