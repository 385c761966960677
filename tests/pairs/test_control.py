"""A trainer that a dependency breaks: the user's own edit of its bounds is a failure, and mere age is not."""

import pytest

from compat_harness.pairs.pair import Pair
from compat_harness.results import Verdict
from tests.support import scripted
from tests.support.repository import commit, edit, git
from tests.support.runs import outcome

SETUP = "ml-agents-envs/setup.py"
VERSION = "ml-agents/mlagents/trainers/__init__.py"
TOO_NEW = {"verdict": Verdict.ERROR, "cause": "protobuf-too-new", "stage": "train"}


def loosen(repo):
    edit(repo, SETUP, "'protobuf>=3.6'", "'protobuf'")


def judge(repo, control_answer=None):
    pipeline = scripted.pipeline(lambda python, *rest: TOO_NEW if python == "local" else control_answer, repo=repo)
    [result] = pipeline.test([Pair.named("local", "local")]).results
    return result, [call[0] for call in pipeline.runner.calls[1:]]


@pytest.mark.parametrize("committed", [False, True])
def test_an_edit_of_the_bounds_fails_if_the_revision_before_it_passes(repo, committed):
    before = git(repo, "rev-parse", "HEAD")
    loosen(repo)
    if committed:
        commit(repo, "Loosen protobuf")
        edit(repo, SETUP, "zip_safe=False", "zip_safe=True")
        commit(repo, "Something else")
    result, controls = judge(repo)
    assert (result.outcome, result.blame, controls) == ("fail: trainer-crashed", "trainer", [f"git:{before[:12]}"])


def test_it_stays_untested_if_the_revision_before_fails_too(repo):
    loosen(repo)
    result, _ = judge(repo, TOO_NEW)
    assert (result.verdict, result.blame) == (Verdict.ERROR, None)
    assert "before" in result.notes[-1]


def test_bounds_that_were_released_have_only_aged(repo):
    loosen(repo)
    commit(repo, "Loosen protobuf")
    edit(repo, VERSION, '"0.28.0"', '"0.29.0.dev0"')
    result, controls = judge(repo)
    assert (result.verdict, controls) == (Verdict.ERROR, [])


@pytest.mark.trainer
@pytest.mark.every_trainer
def test_loosening_protobuf_for_real(judged, repo):
    edit(repo, SETUP, "'protobuf>=3.6'", "'protobuf>=3.6,<3.21'")
    commit(repo, "Bound protobuf")
    edit(repo, SETUP, ",<3.21", "")
    run = judged("--player=simulated", "--check=llapi", "--deps=2022-06-15", cwd=repo)
    assert (outcome(run), run.result["cause"]) == ((1, "fail", "trainer-crashed"), "protobuf-too-new")
    assert "--deps" not in run.result["fix"]
