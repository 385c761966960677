"""Each way that a run can go wrong, with an early and a late real trainer."""

import json
import shutil
import signal
import xml.etree.ElementTree as ET
from dataclasses import replace
from pathlib import Path

import pytest

from compat_harness.behaviors import BALL
from tests.support import players
from tests.support.runs import EARLY, LATE, LATE_IN_CI, PARTNER, alive, eventually, in_background, outcome

pytestmark = pytest.mark.trainer

both = pytest.mark.parametrize("trainer", [EARLY, LATE])
late_in_ci = pytest.mark.parametrize("trainer", LATE_IN_CI)


@pytest.fixture
def against(judged, tmp_path):
    def run(trainer, *flags, release=None, **options):
        player = players.make(tmp_path / "build" / "game", release or PARTNER[trainer], **options)
        done = judged(f"--python={trainer}", f"--player={player}", *flags)
        done.launches = players.launches(player)
        assert not [pid for launch in done.launches for pid in launch.get("pids", []) if alive(pid)]
        return done

    return run


FAULTS = {
    "crash-once": ("player-crashed", "SIGKILL"),
    "goodbye": ("stopped-early", "goodbye"),
    "kill-trainer": ("trainer-crashed", "SIGKILL"),
    "truncate-model": ("model-invalid", "cut short"),
}
VARIANTS = {
    "exit-at-start": ("player-crashed", "status 3 before it connected"),
    "exit-0": ("player-crashed", "status 0 in the middle"),
    "crash-on-quit": ("player-crashed", "status 9"),
    "kill-worker": ("trainer-crashed", "The trainer"),
    "delete-model": ("model-missing", "3DBall"),
    "stale-model": ("model-invalid", "stale"),
    "nan-model": ("model-invalid", "not finite"),
}


@pytest.mark.parametrize(
    ("trainer", "fault"),
    [
        *((EARLY, fault) for fault in FAULTS),
        *(pytest.param(EARLY, fault, marks=pytest.mark.every_trainer) for fault in VARIANTS),
        *((LATE, fault) for fault in FAULTS | VARIANTS),
    ],
)
def test_a_fault_is_named(against, trainer, fault):
    reason, words = (FAULTS | VARIANTS)[fault]
    run = against(trainer, fault=fault)
    assert outcome(run) == (1, "fail", reason)
    assert words in run.result["message"]
    assert run.result["player"] == "prebuilt"
    assert "control" not in run.result["evidence"]


@pytest.mark.parametrize(
    ("trainer", "fault", "reason", "words"),
    [
        (EARLY, "stall", "player-stalled", "stopped answering"),
        (LATE, "stall", "player-stalled", "stopped answering"),
        (LATE, "no-agents", "player-stalled", "Decision Requester"),
        (LATE, "never-connect", "never-connected", "--mlagents-port"),
    ],
)
def test_silence_ends_at_the_timeout(against, trainer, fault, reason, words):
    # The deadline must leave this machine time to reach the silence, so it comes from a run that gets as far.
    against(trainer, "--check=llapi", fault="exit-at-start")
    timeout = 2 * against(trainer, fault="exit-0").result["seconds"] + 3
    run = against(trainer, f"--timeout={timeout}", fault=fault)
    assert outcome(run) == (1, "fail", reason)
    assert words in run.stdout


@both
def test_a_protocol_that_does_not_fit_is_refused(against, trainer):
    assert outcome(against(trainer, protocol="API-14")) == (1, "fail", "handshake-refused")


@pytest.mark.every_trainer
def test_the_refusal_that_hangs_the_newest_trainer(against):
    assert outcome(against("1.1.0", release="release_22", protocol="API-14")) == (1, "fail", "handshake-refused")


@both
def test_a_port_flag_mismatch_never_connects(judged, trainer):
    run = judged(f"--python={trainer}", "--csharp=0.12.1", "--player=simulated")
    assert outcome(run) == (1, "fail", "never-connected")
    assert run.result["blame"] == "mix"


@late_in_ci
def test_a_model_of_another_shape_is_invalid(against, tmp_path, trainer):
    other = Path(against(trainer, behaviors=[replace(BALL, continuous=3)]).result["model"])
    shutil.copy(other, tmp_path / "build" / f"other{other.suffix}")
    run = against(trainer, fault="swap-model")
    assert outcome(run) == (1, "fail", "model-invalid")
    assert "3 continuous actions" in run.result["message"]


@pytest.mark.parametrize(
    ("trainer", "release", "changes"),
    [("0.22.0", "release_11", {}), (EARLY, "release_11", {"protocol": "0.15.0", "episode_end": "answered"})],
)
def test_actions_in_a_field_that_the_player_never_reads(against, trainer, release, changes):
    run = against(trainer, release=release, **changes)
    assert outcome(run) == (1, "fail", "actions-ignored")
    assert "continuous_actions" in run.result["excerpt"]


def test_a_message_that_fits_no_schema_is_the_players_fault(against):
    assert outcome(against(LATE, fault="garbage")) == (1, "fail", "player-crashed")


@pytest.mark.parametrize(
    ("trainer", "how"), [(EARLY, signal.SIGINT), (LATE, signal.SIGINT), (LATE, signal.SIGTERM), (LATE, signal.SIGKILL)]
)
def test_nothing_outlives_the_harness(tmp_path, trainer, how):
    player = players.make(tmp_path / "game", PARTNER[trainer], fault="stubborn")
    flags = [f"--python={trainer}", f"--player={player}", "--json=r.json", "--junit=r.xml"]
    with in_background(*flags, cwd=tmp_path) as harness:
        eventually(lambda: any("fault" in launch for launch in players.launches(player)))
        family = players.launches(player)[0]["pids"]
        assert all(map(alive, family))
        harness.send_signal(how)
        status = harness.wait(60)

    if how is signal.SIGKILL:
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
