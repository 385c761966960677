from compat_harness.compatibility import catalog, fit


def trainers(package, has_images=False):
    return [row.version for row in fit.trainers_for(catalog.find_package(package), has_images=has_images).trainers]


def test_cameras_rule_out_trainers_with_the_other_channel_order():
    assert trainers("3.0.0", has_images=True) == ["1.0.0", "1.1.0"]
    assert trainers("3.0.0")[0] == "0.23.0"


def test_trainers_that_the_package_refuses_are_left_out():
    assert trainers("1.0.8")[-1] == "0.25.1"
    assert trainers("1.0.7")[-1] == "1.1.0"


def test_a_range_never_spans_a_version_that_is_left_out():
    assert fit.trainer_ranges(["0.16.0", "0.16.1", "0.17.0", "0.19.0", "0.20.0"]) == "0.16.0 to 0.17.0, 0.19.0, 0.20.0"
