"""The `load` check."""

import pytest

from tests.support import players
from tests.support.runs import LATE, outcome

pytestmark = pytest.mark.trainer


def test_a_new_model_does_not_load_in_an_old_package(judged):
    run = judged(f"--python={LATE}", "--csharp=release_15", "--player=simulated", "--check=train", "--check=load")
    assert run.returncode == 1
    assert [(r["verdict"], r["reason"]) for r in run.results] == [("pass", None), ("fail", "model-unloadable")]


@pytest.mark.parametrize(
    ("release", "expected"), [("release_15", (1, "fail", "model-unloadable")), ("release_19", (125, "skip", None))]
)
def test_a_handshake_can_rule_a_model_out_but_not_in(judged, tmp_path, release, expected):
    assert (
        outcome(judged(f"--python={LATE}", f"--player={players.make(tmp_path / 'game', release)}", "--check=load"))
        == expected
    )
