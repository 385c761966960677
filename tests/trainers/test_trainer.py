"""Pinned sets, and trainers that the catalogue lacks."""

import datetime
import re

import pytest

from compat_harness.compatibility import catalog
from compat_harness.compatibility.names import parse_trainer
from compat_harness.compatibility.versions import numbers
from compat_harness.source.repository import Repository
from compat_harness.trainers import attempts, trainer
from compat_harness.trainers.recipe import PINS, Recipe
from tests.support.repository import commit, edit, git


def test_every_trainer_has_a_pinned_set_with_no_urls():
    for row in catalog.trainers():
        recipe = Recipe(trainer.resolve(parse_trainer(row.version), None), with_gym=True)
        assert len(recipe.pin_files) == 1 + bool(row.gym_distribution)
        assert f"mlagents=={row.version}" in recipe.pin_files[0].read_text().split()
    pins = [line for path in PINS.iterdir() for line in path.read_text().splitlines() if not line.startswith("#")]
    assert all(re.fullmatch(r"[\w.-]+==[\w.+]+", pin) for pin in pins)
    assert [numbers(row.version) for row in catalog.trainers()] == sorted(
        numbers(row.version) for row in catalog.trainers()
    )


def test_a_version_that_the_catalogue_lacks_takes_the_nearest_earlier_dialect(monkeypatch):
    without = tuple(row for row in catalog.trainers() if row.version != "0.17.0")
    monkeypatch.setattr(catalog, "trainers", lambda: without)
    unknown = trainer.resolve(parse_trainer("0.17.0"), None)
    assert (unknown.release.version, Recipe(unknown).date, Recipe(unknown).requirements) == (
        "0.16.1",
        None,
        ["mlagents==0.17.0"],
    )
    assert "0.16.1" in unknown.notes[0]


@pytest.mark.parametrize(("version", "dated"), [("0.29.0.dev0", "0.29.0"), ("0.31.0.dev0", "1.1.0")])
def test_a_development_trainer_takes_its_releases_date_and_its_own_dialect(repo, version, dated):
    edit(repo, "ml-agents/mlagents/trainers/__init__.py", '"0.28.0"', f'"{version}"')
    edit(repo, "ml-agents/mlagents/trainers/cli_utils.py", "--max-lifetime-restarts", "--other")
    local = trainer.resolve(parse_trainer("local"), Repository(repo))
    assert Recipe(local).date == catalog.find_trainer(dated).dependencies_as_of
    assert not local.dialect.restarts_players


def test_sources_that_are_newer_than_every_release_take_their_own_date(repo, tmp_path):
    def resolved(name):
        return trainer.resolve(parse_trainer(name), Repository(repo))

    edit(repo, "ml-agents/mlagents/trainers/__init__.py", '"0.28.0"', '"99.0.0.dev0"')
    first = commit(repo, "Start the next release", date="2025-10-14T20:00:00-07:00")
    commit(repo, "Change nothing", date="2025-12-01T12:00:00Z")
    earlier, local = resolved(f"git:{first}"), resolved("local")
    assert (Recipe(earlier).date, Recipe(local).date) == ("2025-10-15", "2025-12-01")
    assert (earlier.identity != local.identity, Recipe(local, "2025-01-01").date) == (True, "2025-01-01")
    ways = [attempt.arguments for attempt in attempts.for_recipe(Recipe(local, machine="linux-x86_64"), tmp_path)]
    assert ways == [["--exclude-newer=2025-12-01T23:59:59Z"], []]

    edit(repo, "ml-agents/mlagents/trainers/cli_utils.py", "--max-lifetime-restarts", "--other")
    assert Recipe(resolved("local")).date == "2025-12-01"
    before = datetime.datetime.now(datetime.timezone.utc).date().isoformat()
    edit(repo, "ml-agents/setup.py", "install_requires=[", 'install_requires=["torch>=2.9",')
    assert Recipe(resolved("local")).date >= before


@pytest.mark.parametrize("half", ["--python=git:release_15", "--csharp=release_15"])
def test_a_partial_clone_whose_remote_is_away_is_named_in_the_report(judged, repo, tmp_path, half):
    git(repo, "config", "uploadpack.allowFilter", "true")
    git(tmp_path, "clone", "--quiet", "--filter=blob:none", repo.as_uri(), "partial")
    repo.rename(tmp_path / "away")
    run = judged(half, "--player=simulated", cwd=tmp_path / "partial")
    assert run.returncode == 125
    assert "is a partial clone" in run.result["message"]
