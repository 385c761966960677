"""The side of a pair that was left out."""

from compat_harness.compatibility import catalog
from compat_harness.compatibility.names import parse_package, parse_trainer
from compat_harness.compatibility.versions import accepts
from compat_harness.pairs.pair import partner_of_package, partner_of_trainer


def test_partners():
    assert [partner_of_trainer(parse_trainer(name)).text for name in ("0.16.1", "0.29.0", "1.2.0", "git:topic")] == [
        "release_2",
        "release_19",
        "release_22",
        "topic",
    ]
    assert [partner_of_package(parse_package(name)).text for name in ("release_12", "Local", "topic")] == [
        "0.23.0",
        "local",
        "git:topic",
    ]
    assert all(accepts(row.protocol, catalog.partner_of_trainer(row).protocol) for row in catalog.trainers())
