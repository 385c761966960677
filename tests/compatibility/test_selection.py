"""Ranges of releases."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from compat_harness.compatibility import selection
from compat_harness.errors import UsageError


@pytest.mark.parametrize(
    ("selector", "side", "chosen"),
    [
        (">=0.29, <1", "python", ["0.29.0", "0.30.0"]),
        ("release_3..0.18.0", "python", ["0.17.0", "0.18.0"]),
        ("==1.0.0", "csharp", ["release_1"]),
        (">=0.15.1,<=1.0.0-preview", "csharp", ["0.15.1", "0.16.0-preview", "release_1"]),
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
