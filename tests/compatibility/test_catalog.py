"""Names, ranges and the data behind them."""

import csv
from pathlib import Path

import pytest
import yaml

from compat_harness.compatibility import catalog
from compat_harness.compatibility.versions import accepts, precedence
from tests.conftest import ROOT


@pytest.mark.parametrize(
    "name", ["0.16.0", "0.16", "v0.16.0", "release_1", "Release 1", " RELEASE-1 ", "python-packages_0.16.0"]
)
def test_every_name_of_a_release_resolves_on_both_sides(name):
    assert (catalog.find_trainer(name).version, catalog.find_package(name).tag) == ("0.16.0", "release_1")


def test_one_number_means_a_different_release_on_each_side():
    assert (catalog.find_trainer("1.0.0").version, catalog.find_package("1.0.0").tag) == ("1.0.0", "release_1")
    assert (catalog.find_package("3.0.0").tag, catalog.find_package("3.0.0-exp.1").tag) == ("release_22", "release_21")
    assert (catalog.find_trainer("0.20").version, catalog.find_trainer("0.2")) == ("0.20.0", None)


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


def test_the_rows_are_in_version_order_and_each_has_a_name_that_finds_it():
    versions = [row.version for row in catalog.packages()]
    assert versions == sorted(versions, key=precedence)
    assert all(catalog.find_package(row.tag) == row for row in catalog.packages())


def test_every_published_package_has_a_row_that_agrees_with_it():
    table = ROOT.parent / "shared/upstream/packages.tsv"
    if not table.exists():
        pytest.skip("needs the shared reference data")
    for published in csv.DictReader(table.read_text().splitlines(), delimiter="\t"):
        row = catalog.find_package(published["package"])
        assert (row.version, row.protocol, row.minimum_unity, row.refuses_trainers_above or "-") == (
            published["package"],
            published["protocol"],
            published["minimum_unity"],
            published["refuses_trainers_above"],
        )


@pytest.mark.parametrize(
    ("name", "version"),
    [
        ("2.0.0", "2.0.0"),
        ("2.0", "2.0.0"),
        ("2.0.0-EXP.1", "2.0.0-exp.1"),
        ("com.unity.ml-agents_2.0.0", "2.0.0-exp.1"),
        ("1.0.2", "1.0.2"),
        ("1.0.1", "1.0.1-preview"),
        ("1.7", "1.7.0-preview"),
        ("v1.7.0-preview", "1.7.0-preview"),
        ("2.3.0", "2.3.0-exp.3"),
        ("0.16.0", "1.0.0-preview"),
        ("0.16.1", "1.0.2-preview"),
        ("0.29.0", "2.2.1-exp.1"),
    ],
)
def test_an_exact_version_wins_and_short_names_keep_their_meaning(name, version):
    assert catalog.find_package(name).version == version


@pytest.mark.parametrize("version", ["3.0.0-exp.1", "3.0.0", "2.0.0-pre.3", "2.0.1", "2.3.0-exp.2"])
def test_a_handshake_is_taken_for_the_package_that_it_names(version):
    assert catalog.nearest_package("1.5.0", version).version == version


@pytest.mark.parametrize(
    ("unknown", "stand_in"),
    [
        ("2.0.9", "2.0.2"),
        ("2.3.0-exp.10", "2.3.0-exp.3"),
        ("1.7.0-exp.1", "1.7.0-preview"),
        ("9.0.0", catalog.packages()[-1].version),
        ("0.3.0", None),
        ("2.0.1~1", None),
        ("main", None),
    ],
)
def test_an_unknown_package_stands_on_the_nearest_earlier_one(unknown, stand_in):
    found = catalog.package_at_or_before(unknown)
    assert catalog.find_package(unknown) is None
    assert (found and found.version) == stand_in


def test_only_package_1_0_8_refuses_trainers():
    refused = {
        (package.version, trainer.version)
        for package in catalog.packages()
        for trainer in catalog.trainers()
        if catalog.refuses(package, trainer.version)
    }
    assert refused == {("1.0.8", row.version) for row in catalog.trainers() if row.model_version == 3}
    assert catalog.refuses(catalog.find_package("1.0.8"), "0.26.0.dev0")


def test_a_protocol_from_before_the_catalogue_names_its_trainer():
    assert (catalog.early_trainer("API-9"), catalog.early_trainer("API-3")) == ("0.9.3", None)


def test_every_key_is_explained_beside_the_catalogue():
    folder = Path(catalog.__file__).parent
    releases, faults = (yaml.safe_load((folder / name).read_bytes()) for name in ("releases.yaml", "faults.yaml"))
    rows = [
        *releases["trainers"],
        releases["trainers"][0]["dialect"],
        *releases["packages"],
        *releases["tensors"],
        *faults,
    ]
    explained = (folder / "README.md").read_text(encoding="utf-8")
    assert sorted({key for row in rows for key in row if f"`{key}`" not in explained}) == []
