"""The `resume` check."""

import re

import pytest

from compat_harness.checks import resume
from compat_harness.checks.config import weights
from compat_harness.compatibility import catalog
from compat_harness.results import Reason, failed
from compat_harness.trainers import trainer
from tests.support.runs import EARLY, LATE, outcome


@pytest.mark.trainer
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


@pytest.mark.parametrize(
    ("later", "line", "fix"),
    [
        ("0.21.0", "The name 'save/Const:0' refers to a Tensor which does not exist", "Trainer 0.21.1 mends it."),
        ("0.21.0", "Another error", "does not resume its own checkpoints"),
        ("0.22.0", "The name 'save/Const:0' refers to a Tensor which does not exist", weights.START_AGAIN),
    ],
)
def test_nobody_is_told_to_keep_to_the_trainer_that_failed(tmp_path, later, line, fix):
    (tmp_path / "log").write_text(f"{line}\n")
    refused = failed(Reason.RESUME_REFUSED, "It crashed.", fix=weights.START_AGAIN)
    half = trainer.published(catalog.find_trainer(later))
    assert fix in resume.with_a_fix_that_fits(refused, half, "0.21.0", tmp_path / "log").fix


@pytest.mark.parametrize(
    ("has_self_play", "step", "carried", "began_again"),
    [(True, 600, 1200, False), (True, 0, 2400, True), (False, 600, 1200, True), (False, 600, 600, False)],
)
def test_the_opponents_steps_are_no_sign_that_a_run_began_again(tmp_path, has_self_play, step, carried, began_again):
    (tmp_path / "log").write_text(f"Resuming training from step {step}.\n")
    evidence = {"steps": {"Dog": 1200}, "steps_carried": {"Dog": carried}}
    assert resume.began_again(tmp_path / "log", evidence, has_self_play) == began_again
