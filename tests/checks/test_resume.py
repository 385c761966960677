"""The `resume` check."""

import re

import pytest

from tests.support.runs import EARLY, LATE, outcome

pytestmark = pytest.mark.trainer


@pytest.mark.parametrize(
    ("earlier", "later", "csharp", "expected"),
    [
        (LATE, LATE, "release_19", (0, "pass", None)),
        pytest.param("0.28.0", LATE, "release_19", (0, "pass", None), marks=pytest.mark.every_trainer),
        (EARLY, EARLY, "0.15.0", (0, "pass", None)),
        ("0.22.0", LATE, "release_19", (1, "fail", "weights-dropped")),
        (EARLY, LATE, "release_19", (1, "fail", "resume-refused")),
    ],
)
def test_resume(judged, earlier, later, csharp, expected):
    run = judged(
        f"--python={later}", f"--csharp={csharp}", "--player=simulated", "--check=resume", f"--resume-from={earlier}"
    )
    assert outcome(run) == expected
    if run.result["reason"]:
        assert "Train again from the start" in run.result["fix"]
    if run.result["reason"] == "weights-dropped":
        assert re.search("Did not find these keys|Failed to load", run.result["excerpt"].splitlines()[0])
