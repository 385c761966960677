"""Exit codes follow from results."""

import pytest

from compat_harness.errors import Exit
from compat_harness.results import Report, Result, Verdict


@pytest.mark.parametrize(
    ("verdicts", "code"),
    [
        ("pass", 0),
        ("pass skip expected-fail", 0),
        ("pass error", 125),
        ("skip", 125),
        ("", 125),
        ("error fail pass", 1),
    ],
)
def test_exit_codes(verdicts, code):
    results = [Result("a", "b", "simulated", "train", Verdict(word)) for word in verdicts.split()]
    assert Report(results).exit_code == code
    assert Report(results, interrupted=True).exit_code is Exit.INTERRUPTED
