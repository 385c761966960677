"""Names, ranges and the data behind them."""

import pytest

from compat_harness.releases import catalog
from compat_harness.releases.versions import accepts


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
