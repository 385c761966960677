from compat_harness.compatibility import catalog, fit
from compat_harness.compatibility.features import EVERY_KIND, UNKNOWN_AGENTS, WITH_MEMORY, Feature, Usage

PLAIN, IMAGES = Usage(), Usage(frozenset({Feature.IMAGES}))


def trainers(package, usage=PLAIN):
    return fit.trainer_ranges([row.version for row in fit.trainers_for(catalog.find_package(package), usage).rows])


def test_only_the_features_that_agents_use_rule_a_trainer_out():
    assert trainers("3.0.0") == "0.23.0 to 1.1.0"
    assert trainers("3.0.0", WITH_MEMORY) == "0.26.0 to 1.1.0"
    assert trainers("3.0.0", IMAGES) == "1.0.0, 1.1.0"
    assert trainers("3.0.0", EVERY_KIND) == ""


def test_a_feature_that_was_unread_rules_nothing_out_and_is_named():
    found = fit.trainers_for(catalog.find_package("2.0.1"), UNKNOWN_AGENTS)
    assert len(found.rows) == len(fit.trainers_for(catalog.find_package("2.0.1"), PLAIN).rows)
    assert [note.partition(". ")[0] for note in found.notes] == [
        "Not trainers 0.16.0 to 0.22.0",
        "Not trainers 0.23.0 to 0.25.1, for agents with memory",
        "Not trainers 1.0.0, 1.1.0, for agents with images",
        "Not trainers 1.0.0, 1.1.0, for agents with variable-length observations",
    ]


def test_trainers_that_the_package_refuses_or_whose_models_it_cannot_load_are_left_out():
    assert trainers("1.0.8") == trainers("1.0.7") == "0.16.0 to 0.25.1"


def test_the_best_trainer_of_a_package_is_its_partner_if_any_can_train_with_it():
    odd = [row.version for row in catalog.packages() if fit.best_trainer(row) != catalog.partner_of_package(row)]
    assert odd == ["0.16.0-preview"]


def test_a_range_never_spans_a_version_that_is_left_out():
    assert fit.trainer_ranges(["0.16.0", "0.16.1", "0.17.0", "0.19.0", "0.20.0"]) == "0.16.0 to 0.17.0, 0.19.0, 0.20.0"
