"""Where each half comes from, and which player `auto` takes."""

import pytest

from compat_harness.behaviors import BALL
from compat_harness.errors import SetupError, UsageError
from compat_harness.pairs.resolver import Resolver
from compat_harness.players.dotnet.provider import DotnetProvider
from compat_harness.players.simulated.provider import player_for
from compat_harness.settings import Settings
from compat_harness.source.repository import Repository
from compat_harness.system.progress import Progress
from tests.support import git_server, registry
from tests.support.holdings import ACADEMY, package_files, project
from tests.support.repository import commit, git, write


@pytest.fixture(autouse=True)
def empty_machine(tmp_path, monkeypatch):
    monkeypatch.setenv("COMPAT_HARNESS_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(DotnetProvider, "install", lambda provider: None)


@pytest.fixture
def served(monkeypatch):
    versions = ("2.0.1", "2.2.1-exp.1", "4.9.0")
    with registry.serving({version: package_files(version) for version in versions}) as server:
        monkeypatch.setenv(registry.VARIABLE, server.url)
        yield server


def resolved(python=None, csharp=None, *, repo=None, player="auto"):
    """The pair's names, the player's kind, and the package that would run."""
    resolver = Resolver(Settings(player=player), repo and Repository(repo), Progress())
    pair = resolver.complete(python, csharp)
    resolver.validate([pair])
    return pair.texts, resolver.provider.kind, resolver.package_to_run(pair.csharp)


def test_a_package_folder_or_archive_gets_its_own_trainer_and_real_csharp(tmp_path):
    write(tmp_path / "held", package_files("2.0.1"))
    (tmp_path / "held.tgz").write_bytes(registry.tgz(tmp_path / "held"))
    for name in ("held", "./held", "held.tgz"):
        names, player, package = resolved(csharp=name)
        assert (names[1], player, package.version) == (name, "dotnet", "2.0.1")
        assert names[0] == package.release.trainer


def test_a_ref_wins_over_a_folder_of_its_name_and_a_dot_forces_the_folder(repo, tmp_path):
    write(tmp_path / "release_19", package_files("9.9.9"))
    assert resolved(csharp="release_19", repo=repo)[2].tree.commit == git(repo, "rev-parse", "release_19^{commit}")
    assert resolved(csharp="./release_19", repo=repo)[2].version == "9.9.9"


def test_a_plain_run_in_a_unity_project_tests_its_package(tmp_path, monkeypatch):
    monkeypatch.chdir(project(tmp_path / "game", "1.0.8", {"Assets/a.txt": ""}) / "Assets")
    names, player, package = resolved()
    assert (names, player) == (("0.16.1", "1.0.8"), "simulated")
    assert "The package, 1.0.8, comes from Packages/manifest.json." in package.notes
    assert resolved("0.29.0")[0] == ("0.29.0", "1.0.8")

    write(tmp_path / "game/Library/PackageCache/com.unity.ml-agents@1.0.8", package_files("1.0.8", protocol="1.0.0"))
    assert resolved()[:2] == (("0.16.1", "1.0.8"), "dotnet")


def test_a_project_whose_package_is_on_another_disk_is_not_guessed_at(tmp_path, monkeypatch):
    monkeypatch.chdir(project(tmp_path / "game", "file:C:/Users/someone/com.unity.ml-agents"))
    with pytest.raises(SetupError, match="not on this machine"):
        resolved()


def test_a_repository_of_the_package_alone_takes_its_trainer_from_the_catalogue(tmp_path):
    alone = tmp_path / "alone"
    write(alone, package_files("2.2.1-exp.1"))
    git(alone, "init", "--quiet")
    commit(alone, "Publish")
    git(alone, "tag", "2.2.1-exp.1")
    for name, text in ((None, "local"), ("HEAD", "HEAD"), ("release_19", "release_19")):
        assert resolved(csharp=name, repo=alone)[:2] == (("0.28.0", text), "dotnet")


def test_auto_downloads_a_published_package_once(served):
    _, player, package = resolved(csharp="2.0.1")
    assert (player, "2.0.1" in package.tree.text(ACADEMY)) == ("dotnet", True)
    served.requests.clear()
    assert resolved(csharp="2.0.1")[1] == "dotnet"
    assert served.requests == []


def test_auto_fetches_a_release_that_no_registry_has_from_its_tag(served, template_repo, monkeypatch):
    with git_server.serving(template_repo) as url:
        monkeypatch.setenv("COMPAT_HARNESS_UPSTREAM", url)
        names, player, package = resolved("0.15.0")
    assert (names, player, package.catalogued) == (("0.15.0", "0.15.0"), "dotnet", True)
    assert {path.split("/")[0] for path in package.tree.paths("")} - {".gitattributes"} == {
        "Project",
        "com.unity.ml-agents",
    }
    assert resolved("0.15.0")[1] == "dotnet"


def test_with_no_network_auto_simulates_a_published_release():
    assert resolved("0.15.0")[1] == "simulated"


def test_without_dotnet_auto_simulates_only_what_was_published(repo, monkeypatch):
    def fail(provider):
        raise SetupError("No .NET.")

    monkeypatch.setattr(DotnetProvider, "install", fail)
    assert [resolved(csharp=name, repo=repo)[1] for name in ("release_19", "local")] == ["simulated", "dotnet"]


def test_under_ci_auto_neither_falls_back_nor_downloads(served, monkeypatch):
    monkeypatch.setenv("CI", "true")
    with pytest.raises(SetupError, match="Under CI"):
        resolved(csharp="2.0.1")
    assert served.requests == []


def test_a_missing_tag_is_replaced_by_the_published_package_and_the_result_says_so(repo, served):
    git(repo, "tag", "--delete", "release_19", "release_15")
    assert "Published package 2.2.1-exp.1 ran instead." in resolved(csharp="release_19", repo=repo)[2].notes[0]
    with pytest.raises(SetupError, match="The tag release_15 is not in"):
        resolved(csharp="release_15", repo=repo)


def test_an_unknown_version_is_downloaded_and_never_simulated(served):
    _, player, package = resolved(csharp="4.9.0")
    assert (player, package.version) == ("dotnet", "4.9.0")
    with pytest.raises(SetupError, match="cannot be simulated"):
        player_for(resolved(csharp="4.9.1", player="simulated")[2], (BALL,))
    with pytest.raises(UsageError, match="not a known release"):
        resolved(csharp="relase_19")
