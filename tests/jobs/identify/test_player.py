"""The `identify` command."""

from pathlib import Path

import pytest

from compat_harness.behaviors import Behavior
from tests.support import players

HUGGY = Behavior("Huggy", ((59,),), continuous=21, agents=4)


@pytest.mark.trainer
def test_identify_names_the_behaviour_and_proves_its_recommendation(judged, tmp_path):
    run = judged("identify", players.make(tmp_path / "Huggy/Huggy.x86_64", behaviors=[HUGGY]), "--prove")

    assert run.returncode == 0
    assert (run.report["api"], run.report["package"], run.report["trainers"]) == (
        "0.15.0",
        "0.15.0-preview",
        ["0.15.0", "0.15.1"],
    )
    assert [(b["name"], b["observations"], b["continuous"]) for b in run.report["behaviors"]] == [("Huggy", [[59]], 21)]
    assert "compat-harness env 0.15.0" in run.stdout
    assert (run.result["python"], Path(run.result["model"]).name) == (run.report["recommended"], "Huggy.nn")


@pytest.mark.parametrize(
    ("release", "first", "recommended"),
    [
        ("0.12.1", "0.12.1", "0.12.1"),
        ("0.14.1", "0.14.0", "0.14.0"),
        ("release_3", "0.16.0", "0.17.0"),
        ("release_11", "0.23.0", "0.23.0"),
    ],
)
def test_identify_needs_one_launch_and_no_trainer_in_any_era(judged, tmp_path, release, first, recommended):
    late = Behavior("Slow One", ((20, 20, 3),), discrete=(3, 2), decision_period=50)
    player = players.make(tmp_path / "game", release, behaviors=[HUGGY, late])
    run = judged("identify", player, env={"COMPAT_HARNESS_CACHE": str(tmp_path / "empty")})

    assert (run.returncode, run.report["trainers"][0], run.report["recommended"]) == (0, first, recommended)
    assert [behavior["name"] for behavior in run.report["behaviors"]] == ["Huggy", "Slow One"]
    assert len(players.launches(player)) == 1
    assert not (tmp_path / "empty").exists()


@pytest.mark.parametrize("fault", ["exit-at-start", "never-connect"])
def test_identify_says_when_a_program_is_no_player(harness, tmp_path, fault):
    run = harness("identify", players.make(tmp_path / "game", fault=fault), "--timeout=3")
    assert run.returncode == 125
    assert "not an ML-Agents player" in run.stderr


def test_trainers_that_the_package_refuses_are_not_offered(judged, tmp_path):
    run = judged("identify", players.make(tmp_path / "game", "1.0.8"))
    assert (run.returncode, run.report["kind"], run.report["launched"]) == (0, "player", True)
    assert run.report["trainers"][-1] == "0.25.1"
    assert [behavior["name"] for behavior in run.report["behaviors"]] == ["3DBall"]
    assert "0.26.0 to 1.1.0. The package refuses" in run.stdout


@pytest.mark.parametrize(
    ("fault", "status", "words"),
    [
        ("crash", 1, "in the middle of the session"),
        ("crash-on-quit", 1, "told to quit"),
        ("no-graphics", 125, "--graphics"),
    ],
)
def test_a_player_that_crashes_is_reported_with_what_it_said_first(judged, tmp_path, fault, status, words):
    run = judged("identify", players.make(tmp_path / "game", fault=fault))
    assert (run.returncode, run.report["api"]) == (status, "0.15.0")
    assert words in run.stderr


def test_a_player_from_before_the_catalogue_is_told_its_trainer(judged, tmp_path):
    run = judged("identify", players.make(tmp_path / "game", "0.12.1", protocol="API-9"))
    assert (run.returncode, run.report["recommended"]) == (1, None)
    assert "pip install mlagents==0.9.3" in run.stdout
