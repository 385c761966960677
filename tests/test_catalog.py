"""Names, ranges and the data behind them."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from compat_harness import catalog, selection
from compat_harness.contract.csharp import CSharpSource
from compat_harness.contract.python import PythonSource
from compat_harness.errors import UsageError
from compat_harness.runner.pair import partner_of_package, partner_of_trainer
from compat_harness.source.repository import Repository
from compat_harness.trainers import distributions, trainer
from compat_harness.trainers.recipe import PINS, Recipe
from compat_harness.versions import accepts, numbers
from tests.support.repository import TAGS, edit


@pytest.mark.parametrize(
    "name", ["0.16.0", "0.16", "v0.16.0", "release_1", "Release 1", " RELEASE-1 ", "python-packages_0.16.0"]
)
def test_every_name_of_a_release_resolves_on_both_sides(name):
    assert (catalog.find_trainer(name).version, catalog.find_package(name).tag) == ("0.16.0", "release_1")


def test_one_number_means_a_different_release_on_each_side():
    assert (catalog.find_trainer("1.0.0").version, catalog.find_package("1.0.0").tag) == ("1.0.0", "release_1")
    assert (catalog.find_package("3.0.0").tag, catalog.find_package("3.0.0-exp.1").tag) == ("release_22", "release_21")
    assert (catalog.find_trainer("0.20").version, catalog.find_trainer("0.2")) == ("0.20.0", None)


def test_partners():
    assert [partner_of_trainer(name) for name in ("0.16.1", "0.29.0", "1.2.0", "git:topic")] == [
        "release_2",
        "release_19",
        "release_22",
        "topic",
    ]
    assert [partner_of_package(name) for name in ("release_12", "Local", "topic")] == ["0.23.0", "local", "git:topic"]
    assert all(accepts(row.protocol, catalog.partner_of_trainer(row).protocol) for row in catalog.trainers())


@pytest.mark.parametrize(
    ("trainer", "player", "accepted"),
    [
        ("API-14", "API-14", True),
        ("API-13", "API-14", False),
        ("1.5.0", "API-14", False),
        ("0.15.0", "0.16.0", False),
        ("1.0.0", "1.5.0", True),
        ("1.5.0", "2.0.0", False),
    ],
)
def test_each_eras_acceptance_rule(trainer, player, accepted):
    assert accepts(trainer, player) is accepted


@pytest.mark.parametrize(
    ("protocol", "rule"),
    [("API-15-dev0", "answered"), ("0.15.0", "answered"), ("0.17.0", "unanswered"), ("9.0.0", "unanswered")],
)
def test_a_development_protocol_takes_its_neighbours_rule(protocol, rule):
    assert catalog.nearest_package(protocol, None).episode_end == rule


@pytest.mark.parametrize(
    ("selector", "side", "chosen"),
    [
        (">=0.29, <1", "python", ["0.29.0", "0.30.0"]),
        ("release_3..0.18.0", "python", ["0.17.0", "0.18.0"]),
        ("==1.0.0", "csharp", ["release_1"]),
        (">=0.15.1,<=1.0.0-preview", "csharp", ["0.15.1", "release_1"]),
        ("HEAD~1", "csharp", ["HEAD~1"]),
    ],
)
def test_ranges(selector, side, chosen):
    assert selection.expand(selector, side) == chosen


@given(st.text("0123456789.<>=!~*, -_aelrsv", max_size=12), st.sampled_from(["python", "csharp"]))
def test_whatever_a_selector_expands_to_it_matches(selector, side):
    try:
        names = selection.expand(selector, side)
    except UsageError:
        return
    assert all(selection.matches(selector, name, side) for name in names)


def test_every_trainer_has_a_pinned_set_with_no_urls():
    for row in catalog.trainers():
        recipe = Recipe(trainer.resolve(row.version, None), with_gym=True)
        assert len(recipe.pin_files) == 1 + bool(row.gym_distribution)
        assert f"mlagents=={row.version}" in recipe.pin_files[0].read_text().split()
    pins = [line for path in PINS.iterdir() for line in path.read_text().splitlines() if not line.startswith("#")]
    assert all(re.fullmatch(r"[\w.-]+==[\w.+]+", pin) for pin in pins)
    assert [numbers(row.version) for row in catalog.trainers()] == sorted(
        numbers(row.version) for row in catalog.trainers()
    )


@pytest.mark.parametrize("row", catalog.trainers(), ids=lambda row: row.version)
def test_a_row_says_what_the_published_source_says(row):
    with distributions.unpacked(row.version, "mlagents-envs", "mlagents") as tree:
        source = PythonSource(tree)
        assert (source.protocol(), source.port_flag(), source.dialect()) == (row.protocol, row.port_flag, row.dialect)


@pytest.mark.parametrize("tag", TAGS)
def test_the_csharp_readers_find_each_eras_declarations(template_repo, tag):
    repository, row = Repository(template_repo), catalog.find_package(tag)
    source = CSharpSource(repository.at(repository.resolve(tag)))
    found = (
        source.protocol(),
        source.port_flag(),
        source.episode_end(),
        source.model_versions(),
        source.side_channel_ids() or "none",
    )
    assert found == (row.protocol, row.port_flag, row.episode_end, row.model_versions, row.side_channel_ids)


def test_a_version_that_the_catalogue_lacks_takes_the_nearest_earlier_dialect(monkeypatch):
    without = tuple(row for row in catalog.trainers() if row.version != "0.17.0")
    monkeypatch.setattr(catalog, "trainers", lambda: without)
    unknown = trainer.resolve("0.17.0", None)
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
    local = trainer.resolve("local", Repository(repo))
    assert Recipe(local).date == catalog.find_trainer(dated).dependencies_as_of
    assert not local.dialect.restarts_players
