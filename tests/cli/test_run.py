"""One pair, end to end, with real trainers."""

import shlex
import xml.etree.ElementTree as ET
from pathlib import Path

import pytest

from compat_harness.compatibility import catalog
from tests.support import players
from tests.support.runs import EARLY, LATE, outcome

pytestmark = pytest.mark.trainer

IN_CI = {"0.12.1", EARLY, "0.22.0", LATE}
TRAINERS = [
    pytest.param(row, id=row.version, marks=() if row.version in IN_CI else pytest.mark.every_trainer)
    for row in catalog.trainers()
]


@pytest.mark.parametrize("trainer", TRAINERS)
def test_a_trainer_passes_with_its_own_partner(judged, trainer):
    run = judged(f"--python={trainer.version}", "--player=simulated", "--check=train", "--check=load", "--check=llapi")

    assert run.returncode == 0
    assert [(r["check"], r["verdict"]) for r in run.results] == [("train", "pass"), ("load", "pass"), ("llapi", "pass")]
    train, load, _ = run.results
    assert (train["csharp"], train["player"]) == (catalog.partner_of_trainer(trainer).tag, "simulated")
    assert Path(train["model"]).name == f"3DBall.{trainer.dialect.model_format}"
    assert Path(train["model"]).stat().st_size > 10_000
    assert train["installed"]["mlagents"] == trainer.version
    assert train["evidence"]["updates"] > 1
    assert load["evidence"]["model_versions"] == {"3DBall": trainer.model_version}
    assert load["run_id"] == train["run_id"]


def test_a_run_keeps_its_files_and_says_that_it_was_simulated(judged, tmp_path):
    run = judged(f"--python={LATE}", f"--junit={tmp_path}/deep/junit.xml", "--steps=400", "--seed=7")

    assert outcome(run) == (0, "pass", None)
    assert "Using the simulated player, which runs no C#. The dotnet player cannot run." in run.stderr
    assert "\x1b" not in run.output
    folder = tmp_path / "compat-results" / run.result["run_id"]
    assert {"trainer.log", "player.log", "trainer-config.yaml"} <= {path.name for path in folder.iterdir()}
    assert folder in Path(run.result["model"]).parents
    assert "--seed=7" in (folder / "trainer.log").read_text()
    assert run.result["evidence"]["steps"]["3DBall"] >= 400
    assert (folder.parent / ".gitignore").read_text() == "*\n"
    assert "simulated" in ET.parse(tmp_path / "deep/junit.xml").find(".//testcase").get("name")


def test_a_failure_shows_stage_cause_log_and_a_command_that_repeats_it(judged):
    run = judged(f"--python={EARLY}", "--csharp=Release 1", "--player=simulated")

    assert outcome(run) == (1, "fail", "handshake-refused")
    assert run.result["csharp"] == "Release 1"
    for shown in ("stage", "0.15.0 and the player 1.0.0", run.result["log"], run.result["rerun"], "| "):
        assert shown in run.stdout
    arguments = shlex.split(run.result["rerun"].partition("-m compat_harness")[2])
    assert outcome(judged(*arguments)) == (1, "fail", "handshake-refused")


def test_latest_dependencies_are_a_set_up_problem(judged):
    run = judged(f"--python={EARLY}", "--deps=latest", "--player=simulated")
    assert outcome(run) == (125, "error", None)
    assert run.result["cause"] == "protobuf-too-new"
    assert "--deps=release" in run.stdout


def test_a_run_too_short_to_end_an_episode_does_not_pass(judged):
    run = judged(
        f"--python={LATE}",
        "--player=simulated",
        "--steps=24",
        "--trainer-config",
        players.ROOT / "tests/data/tiny-horizon.yaml",
    )
    assert outcome(run) == (125, "error", None)
    assert "--steps" in run.result["message"]


def test_a_deadline_that_is_too_short_is_no_incompatibility(judged):
    run = judged(f"--python={LATE}", "--player=simulated", "--timeout=0.2")
    assert outcome(run) == (125, "error", None)
    assert "--timeout" in run.result["message"]


@pytest.mark.every_trainer
def test_a_trainer_really_learns_on_the_simulated_player(judged):
    run = judged(f"--python={LATE}", "--player=simulated", "--steps=30000")
    lines = Path(run.result["logs"]["trainer"]).read_text().splitlines()
    rewards = [float(line.split("Mean Reward: ")[1].split(". ")[0]) for line in lines if "Mean Reward: " in line]
    assert rewards[-1] > 3 * rewards[0]
