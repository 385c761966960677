from dataclasses import replace

import pytest

from compat_harness.compatibility import catalog, operators


def package(name, **changes):
    return replace(catalog.find_package(name), **changes)


@pytest.mark.parametrize(
    ("name", "library", "operator", "taken"),
    [
        ("1.0.8", "1.0.4", "LSTM", True),
        ("1.0.8", "1.0.4", "ArgMax", False),
        ("1.0.8", "1.2.1-preview", "ArgMax", True),
        # Versions that were not read: inside a row, between two rows, after the last and before the first.
        ("2.0.1", "2.0.0-pre.3", "Range", True),
        ("2.0.1", "2.0.0-pre.3", "Erf", False),
        ("2.0.1", "2.1.5", "Range", True),
        ("2.0.1", "2.1.5", "Erf", None),
        ("2.0.1", "2.1.5", "ScatterND", False),
        ("2.0.1", "3.0.2", "Erf", True),
        ("2.0.1", "3.0.2", "Einsum", None),
        ("3.0.0", "1.1.0-exp.2", "Gemm", None),
        ("4.0.0", "2.2.1", "GridSample", True),
        ("4.0.0", "2.2.1", "DFT", False),
        ("4.1.0", "2.2.1", "DFT", None),
    ],
)
def test_a_library_takes_what_its_neighbours_agree_on(name, library, operator, taken):
    assert operators.takes(package(name, inference_version=library), operator) is taken


def test_the_first_package_with_some_operators():
    assert operators.first_package_with("ArgMax").version == "1.7.0-preview"
    assert operators.first_package_with("ArgMax", "Erf").version == "2.2.1-exp.1"
    assert operators.first_package_with("MirrorPad", after=package("3.0.0")) is None
    assert operators.first_package_with("NoSuchOperator") is None


def test_every_package_has_a_library_that_takes_a_dense_layer():
    assert all(operators.takes(row, "Gemm") for row in catalog.packages())
