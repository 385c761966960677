"""The script that drives a player through a trainer's own API."""

import runpy
from types import SimpleNamespace

import pytest

from tests.support.players import ROOT


@pytest.mark.parametrize(
    ("flags", "ended"),
    [([False], False), ([True], True), ([False, False], False), ([True, False], True), ([False, True], True)],
)
def test_an_episode_end_is_seen_through_gym_and_through_gymnasium(flags, ended):
    resets = []
    env = SimpleNamespace(
        reset=lambda: resets.append(1),
        step=lambda action: ([1.0], 1.0, *flags, {"step": 1}),
        action_space=SimpleNamespace(sample=lambda: 0),
    )
    step = runpy.run_path(str(ROOT / "compat_harness/checks/api/launched/drive.py"))["gym_stepper"](env)
    assert (step(), len(resets)) == (ended, 1 + ended)
