"""Each way that a run can go wrong, with an early and a late real trainer, started afresh and forked."""

import json
import shutil
import signal
import xml.etree.ElementTree as ET
from dataclasses import replace
from itertools import cycle
from pathlib import Path

import pytest

from compat_harness.behaviors import BALL
from compat_harness.system import forks
from tests.support import players
from tests.support.runs import EARLY, LATE, PARTNER, alive, eventually, in_background, outcome, signals

pytestmark = pytest.mark.trainer

AFRESH, FORKED = "--no-fork", "--fork"


def each_way(cases):
    """Every case with both trainers, and with both ways to start a trainer."""
    turns = cycle([(FORKED, AFRESH), (AFRESH, FORKED)])
    rows = [(trainer, start, case) for case in cases for trainer, start in zip((EARLY, LATE), next(turns), strict=True)]
    return pytest.mark.parametrize(("trainer", "start", "case"), rows)


@pytest.fixture
def start():
    """For the tests that do not vary it."""
    return AFRESH


@pytest.fixture
def against(judged, tmp_path, start):
    def run(trainer, *flags, release=None, **options):
        player = players.make(tmp_path / "build" / "game", release or PARTNER[trainer], **options)
        done = judged(f"--python={trainer}", f"--player={player}", start, *flags)
        assert not [pid for launch in players.launches(player) for pid in launch.get("pids", []) if alive(pid)]
        assert done.result["evidence"]["trainer_forked"] == (start == FORKED and forks.IS_POSSIBLE)
        return done

    return run


# By fault: the check that shows it, the reason, and words of the message.
FAULTS = {
    "crash-once": ("train", "player-crashed", "SIGKILL"),
    "exit-at-start": ("train", "player-crashed", "status 3 before it connected"),
    "exit-0": ("train", "player-crashed", "status 0 in the middle"),
    "crash-on-quit": ("llapi", "player-crashed", "status 9"),
    "garbage": ("llapi", "player-crashed", "does not fit the player's schema"),
    "throws-after-chatter": ("llapi", "player-error", "Agent.AgentStep: ArgumentException"),
    "goodbye": ("train", "stopped-early", "closed the session"),
    "kill-trainer": ("train", "trainer-crashed", "SIGKILL"),
    "kill-worker": ("train", "trainer-crashed", "The trainer"),
    "delete-model": ("train", "model-missing", "3DBall"),
    "truncate-model": ("train", "model-invalid", "cut short"),
    "stale-model": ("train", "model-invalid", "stale"),
    "nan-model": ("train", "model-invalid", "not finite"),
}


@each_way(FAULTS)
def test_a_fault_is_named(against, trainer, case):
    check, reason, words = FAULTS[case]
    run = against(trainer, f"--check={check}", fault=case)
    assert outcome(run) == (1, "fail", reason)
    assert words in run.result["message"]
    assert run.result["player"] == "prebuilt"
    assert "control" not in run.result["evidence"]


SILENCES = {
    "stall": ("train", "player-stalled", "stopped answering"),
    "no-agents": ("llapi", "player-stalled", "Decision Requester"),
    "never-connect": ("llapi", "never-connected", "--mlagents-port"),
}


@each_way(SILENCES)
def test_silence_ends_at_the_timeout(against, trainer, case):
    check, reason, words = SILENCES[case]
    # The deadline must leave this machine time to reach the silence, so it comes from a run that gets as far.
    against(trainer, "--check=llapi", fault="exit-at-start")
    timeout = 2 * against(trainer, f"--check={check}", fault="exit-0").result["seconds"] + 3
    run = against(trainer, f"--check={check}", f"--timeout={timeout}", fault=case)
    assert outcome(run) == (1, "fail", reason)
    assert words in run.stdout


@each_way(["API-14"])
def test_a_protocol_that_does_not_fit_is_refused(against, trainer, case):
    assert outcome(against(trainer, protocol=case)) == (1, "fail", "handshake-refused")


@pytest.mark.every_trainer
@pytest.mark.parametrize("start", [AFRESH, FORKED])
def test_the_refusal_that_hangs_the_newest_trainer(against):
    assert outcome(against("1.1.0", release="release_22", protocol="API-14")) == (1, "fail", "handshake-refused")


def test_a_port_flag_mismatch_never_connects(judged):
    run = judged(f"--python={LATE}", "--csharp=0.12.1", "--player=simulated", "--check=llapi")
    assert outcome(run) == (1, "fail", "never-connected")
    assert run.result["blame"] == "mix"


@pytest.mark.parametrize("trainer", [EARLY, LATE])
def test_a_model_of_another_shape_is_invalid(against, tmp_path, trainer):
    other = Path(against(trainer, behaviors=[replace(BALL, continuous=3)]).result["model"])
    shutil.copy(other, tmp_path / "build" / f"other{other.suffix}")
    run = against(trainer, fault="swap-model")
    assert outcome(run) == (1, "fail", "model-invalid")
    assert "3 continuous actions" in run.result["message"]


@pytest.mark.parametrize("start", [AFRESH, FORKED])
@pytest.mark.parametrize(
    ("trainer", "changes"),
    [
        ("0.22.0", {}),
        (EARLY, {"protocol": "0.15.0", "episode_end": "answered"}),
    ],
)
def test_actions_in_a_field_that_the_player_never_reads(against, trainer, changes):
    run = against(trainer, "--check=llapi", release="release_11", **changes)
    assert outcome(run) == (1, "fail", "actions-ignored")
    assert "continuous_actions" in run.result["excerpt"]


@each_way(signals("SIGINT", "SIGTERM", "SIGKILL"))
def test_nothing_outlives_the_harness(tmp_path, trainer, start, case):
    player = players.make(tmp_path / "game", PARTNER[trainer], fault="stubborn")
    flags = [f"--python={trainer}", f"--player={player}", start, "--json=r.json", "--junit=r.xml"]
    with in_background(*flags, cwd=tmp_path) as harness:
        eventually(lambda: any("fault" in launch for launch in players.launches(player)))
        family = players.launches(player)[0]["pids"]
        assert all(map(alive, family))
        harness.send_signal(case)
        status = harness.wait(60)

    if case is signal.SIGKILL:
        eventually(lambda: not any(map(alive, family)), 30)
        return
    assert status == 130
    assert not any(map(alive, family))
    report = json.loads((tmp_path / "r.json").read_text())
    assert (report["interrupted"], report["results"][0]["verdict"]) == (True, "error")
    assert ET.parse(tmp_path / "r.xml").find(".//error") is not None


def test_a_set_up_phrase_in_a_log_does_not_outrank_a_refusal(judged, tmp_path):
    player = players.make(tmp_path / "game", PARTNER[LATE], protocol="API-14")
    wrapper = tmp_path / "wrapper.sh"
    wrapper.write_text(f'#!/bin/sh\necho "wrapper.sh: 2: ./optional: Permission denied"\nexec "{player}" "$@"\n')
    wrapper.chmod(0o755)
    run = judged(f"--python={LATE}", f"--player={wrapper}", "--check=llapi")
    assert outcome(run) == (1, "fail", "handshake-refused")
    assert "API-14" in run.result["excerpt"]
