"""The `llapi` and `gym` checks."""

from dataclasses import replace

import pytest

from compat_harness.behaviors import BALL
from tests.support import players
from tests.support.runs import EARLY, LATE, PARTNER, outcome

pytestmark = pytest.mark.trainer


@pytest.mark.parametrize("check", ["llapi", "gym"])
def test_scripts_fail_on_a_refused_handshake(judged, check):
    run = judged(f"--python={LATE}", "--csharp=0.15.0", "--player=simulated", f"--check={check}")
    assert outcome(run) == (1, "fail", "handshake-refused")


@pytest.mark.parametrize("trainer", [EARLY, LATE, pytest.param("0.28.0", marks=pytest.mark.every_trainer)])
def test_gym_runs_one_agent(judged, trainer):
    run = judged(f"--python={trainer}", "--player=simulated", "--check=gym")
    assert outcome(run) == (0, "pass", None)
    assert [behavior["agents"] for behavior in run.result["evidence"]["behaviors"]] == [1]


@pytest.mark.every_trainer
def test_a_lost_done_flag_fails(judged, tmp_path):
    player = players.make(
        tmp_path / "game", PARTNER[LATE], fault="loses-done-flag", behaviors=[replace(BALL, agents=1)]
    )
    run = judged(f"--python={LATE}", f"--player={player}", "--check=llapi")
    assert outcome(run) == (1, "fail", "values-differ")
    assert run.result["cause"] == "done-flag-lost"


def test_gym_skips_a_prebuilt_player_with_many_agents(judged, tmp_path):
    run = judged(f"--python={LATE}", f"--player={players.make(tmp_path / 'game', PARTNER[LATE])}", "--check=gym")
    assert outcome(run) == (125, "skip", None)
    assert "12 agents" in run.result["message"]
