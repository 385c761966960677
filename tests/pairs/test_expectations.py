"""Known breaks."""

from compat_harness.pairs import expectations
from compat_harness.results import Reason, Result, Verdict
from compat_harness.settings.config_file import KnownBreak


def test_an_expectation_is_stale_only_if_a_check_could_have_found_it():
    unloadable = [KnownBreak((">=0.26",), ("<2",), Reason.MODEL_UNLOADABLE)]

    def judged(*checks, python="release_17"):
        results = [
            Result(python, "1.9.0", "simulated", name, Verdict.FAIL if why else Verdict.PASS, why)
            for name, why in checks
        ]
        return [result.outcome for result in expectations.applied(unloadable, results)]

    assert judged(("train", None), ("load", Reason.MODEL_UNLOADABLE)) == ["pass", "expected-fail: model-unloadable"]
    assert judged(("train", None), ("load", None)) == ["pass", "fail: unexpected-pass"]
    assert judged(("load", Reason.MODEL_UNLOADABLE), python="local") == ["fail: model-unloadable"]
