"""The `llapi` and `gym` checks."""

import pytest

from tests.support import players
from tests.support.runs import LATE, LATE_IN_CI, PARTNER, outcome

pytestmark = pytest.mark.trainer


@pytest.mark.parametrize("check", ["llapi", "gym"])
def test_scripts_fail_on_a_refused_handshake(judged, check):
    run = judged(f"--python={LATE}", "--csharp=0.15.0", "--player=simulated", f"--check={check}")
    assert outcome(run) == (1, "fail", "handshake-refused")


@pytest.mark.parametrize("trainer", [*LATE_IN_CI, pytest.param("0.28.0", marks=pytest.mark.every_trainer)])
def test_gym_runs_one_agent(judged, trainer):
    run = judged(f"--python={trainer}", "--player=simulated", "--check=gym")
    assert outcome(run) == (0, "pass", None)
    assert [behavior["agents"] for behavior in run.result["evidence"]["behaviors"]] == [1]


def test_gym_skips_a_prebuilt_player_with_many_agents(judged, tmp_path):
    run = judged(f"--python={LATE}", f"--player={players.make(tmp_path / 'game', PARTNER[LATE])}", "--check=gym")
    assert outcome(run) == (125, "skip", None)
    assert "12 agents" in run.result["message"]
