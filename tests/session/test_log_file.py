"""A player gets one `-logFile`, so its log is read wherever the trainer or the user would have sent it."""

import json
import os
import sys

import pytest

from compat_harness.players import arguments
from compat_harness.session.run import LAUNCHER_SCRIPT
from compat_harness.settings import Settings
from compat_harness.system import process
from tests.support import players
from tests.support.runs import LATE, PARTNER, eventually, outcome


@pytest.mark.parametrize(
    ("given", "others", "file"),
    [
        (("-a", "-logfile", "x.log", "b"), ("-a", "b"), "x.log"),
        (("-logFile", "-a"), ("-a",), None),
        (("-logFile", "-", "-nolog"), (), None),
        (("-logFile", "/dev/stdout"), (), None),
    ],
)
def test_the_users_arguments_never_take_the_log_from_us(given, others, file):
    settings = Settings(env_args=given)
    assert (arguments.passed_on(settings), arguments.log_file(settings)) == (("-logFile", "-", *others), file)


def test_the_launcher_drops_the_trainers_own_flag(tmp_path):
    player = players.make(tmp_path / "game")
    link = {"trainer_port": "1", "tap_port": "2", "log": "player.log"}
    # With no port among its arguments, the player logs that and runs on alone.
    plan = {"command": [str(player)], "arguments": ["-logFile", "-"], "environment": {}, "links": [link], "events": "e"}
    (tmp_path / "plan.json").write_text(json.dumps(plan))
    launcher = [sys.executable, LAUNCHER_SCRIPT, "-batchmode", "-logFile", "Player-0.log"]
    variables = os.environ | {"COMPAT_HARNESS_LAUNCHER_PLAN": "plan.json"}
    with process.started(launcher, log=tmp_path / "launcher.log", cwd=tmp_path, env=variables):
        log = tmp_path / "player.log"
        eventually(lambda: (log.exists() and log.read_text()) or (tmp_path / "Player-0.log").exists(), 60)
    assert players.launches(player)[0]["arguments"] == ["-logFile", "-", "-batchmode"]
    assert "among the arguments" in log.read_text()


@pytest.mark.trainer
def test_a_log_that_the_user_sends_elsewhere_is_read_and_copied_there(judged, tmp_path):
    player = players.make(tmp_path / "build/game", PARTNER[LATE], fault="throws-after-chatter")
    flags = (f"--python={LATE}", f"--player={player}", "--check=llapi")
    run = judged(*flags, "--env-args", "-logFile", tmp_path / "mine.log")
    assert outcome(run) == (1, "fail", "player-error")
    assert "No such action" in (tmp_path / "mine.log").read_text()
