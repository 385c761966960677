"""Whether a clean session trained anything, was too short to tell, or lost its done flags."""

from dataclasses import replace

import pytest

from compat_harness.behaviors import BALL
from compat_harness.checks import trained
from compat_harness.results import Reason, Verdict
from compat_harness.session.wire.record import Record, Tally
from tests.support.trainer_configs import trainer

GOAL = trained.Goal(trainer("0.29.0"), 300, 0, players=1, steps_for_an_update=182, ample_steps=300)


def wire(*names, reports=300, like=BALL, **counts):
    tallies = {name: Tally(replace(like, name=name), reports=reports, most_agents=12, **counts) for name in names}
    return Record((), tallies)


def test_no_update_fails_only_when_one_was_due():
    assert trained.shortfall(wire("A"), GOAL, {"A": 300}, 0).reason is Reason.NO_UPDATE
    short = trained.shortfall(wire("A"), replace(GOAL, steps=20), {"A": 20}, 0)
    assert (short.verdict, short.fix) == (Verdict.ERROR, "Give --steps=300.")


def test_one_behaviours_update_does_not_stand_for_another():
    steps = {"A": 300, "B": 300}
    assert trained.shortfall(wire("A", "B"), GOAL, steps, 1).reason is Reason.NO_UPDATE
    assert trained.shortfall(wire("A", "B"), GOAL, steps, 2) is None


def test_behaviours_whose_names_are_cut_alike_share_their_steps():
    both = wire("Player #1", "Player #2", reports=150, episode_ends=1)
    assert trained.shortfall(both, GOAL, dict.fromkeys(both.tallies, 300), 1) is None
    [note] = trained.remarks(both, GOAL)
    assert '"Player #1" and "Player #2" to "Player "' in note


def test_a_fall_without_a_done_flag_fails_at_once():
    lost = trained.conclusion(wire("3DBall", penalties=3), GOAL, {}, 3)
    assert (lost.reason, lost.cause) == (Reason.VALUES_DIFFER, "done-flag-lost")


@pytest.mark.parametrize(
    ("like", "verdict"), [(BALL, Verdict.FAIL), (replace(BALL, continuous=3), Verdict.ERROR)], ids=["usual", "changed"]
)
def test_following_the_advice_on_steps_ends_in_an_answer(like, verdict):
    goal, advice = replace(GOAL, steps=24), []
    while (
        found := trained.conclusion(wire("3DBall", reports=goal.steps, like=like), goal, {}, 1)
    ).cause == "run-too-short":
        advice.append(int(found.fix.removeprefix("Give --steps=").rstrip(".")))
        goal = replace(goal, steps=advice[-1])
        assert len(advice) <= 2
    assert (advice[0], found.verdict, "--steps" in found.message + found.fix) == (300, verdict, False)


def test_a_pass_says_when_no_episode_of_another_game_ended():
    assert trained.conclusion(wire("Walker"), GOAL, {"Walker": 300}, 1).verdict is Verdict.PASS
    assert trained.not_tested(wire("Walker")) == ["the end of an episode of Walker, since none ended"]
