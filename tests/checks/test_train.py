"""Scenes other than 3DBall, and the user's own trainer config, with real trainers of each era."""

from dataclasses import replace
from pathlib import Path

import pytest
import yaml

from compat_harness.behaviors import BALL, Behavior
from compat_harness.compatibility import catalog
from compat_harness.packages import package
from compat_harness.players.simulated.provider import spec_for
from tests.support import players
from tests.support.repository import edit
from tests.support.runs import EARLY, LATE, PARTNER, outcome

pytestmark = pytest.mark.trainer

EXTRA = pytest.mark.every_trainer
ERAS = ["0.12.1", EARLY, "0.22.0", LATE, *(pytest.param(v, marks=EXTRA) for v in ("0.17.0", "0.25.0", "1.1.0"))]
MIXED_SCENE = """
player: simulated
behaviors:
  - {name: Big Dog, observations: [5, 3], continuous: 3, agents: 3}
  - {name: Sorter, observations: [[24, 36, 3], 4], discrete: [3, 2], agents: 2, decision_period: 3}
"""
FLAT_SAC = "default: {trainer: sac, batch_size: 128, buffer_size: 50000, buffer_init_steps: 10000, max_steps: 5.0e5}\n"
NESTED_SAC = """
behaviors:
  3DBall:
    trainer_type: sac
    hyperparameters: {batch_size: 128, buffer_size: 200000, buffer_init_steps: 10000, steps_per_update: 20}
    network_settings: {hidden_units: 32}
    max_steps: 200000
env_settings: {base_port: 5005, num_envs: 8}
"""


@pytest.mark.parametrize("trainer", ERAS)
def test_several_behaviours_of_several_shapes(judged, tmp_path, trainer):
    # 0.12.1 exports NaN for a normalised behaviour that sits out an exchange, so there all decide together.
    scene = MIXED_SCENE.replace("period: 3", "period: 5") if trainer == "0.12.1" else MIXED_SCENE
    (tmp_path / "scene.yaml").write_text(scene)
    run = judged(f"--python={trainer}", "--config=scene.yaml", "--steps=90", "--check=train", "--check=llapi")

    assert (run.returncode, len(run.results)) == (0, 2)
    evidence = run.results[0]["evidence"]
    assert {name: Path(path).stem for name, path in evidence["models"].items()} == {
        "Big Dog": "Big Dog",
        "Sorter": "Sorter",
    }
    assert [(seen["continuous"], seen["discrete"]) for seen in evidence["behaviors"]] == [(3, []), (0, [3, 2])]


def test_hybrid_actions(judged, tmp_path):
    hybrid = Behavior("Both", ((6,),), continuous=2, discrete=(3,), agents=4)
    player = players.make(tmp_path / "game", PARTNER[LATE], behaviors=[hybrid])
    run = judged(f"--python={LATE}", f"--player={player}", "--check=train", "--check=llapi")
    assert [result["verdict"] for result in run.results] == ["pass", "pass"]


@pytest.mark.parametrize("trainer", [EARLY, LATE])
def test_gym_with_a_camera_and_discrete_actions(judged, tmp_path, trainer):
    seer = Behavior("Seer", ((20, 20, 3), (2,)), discrete=(4,))
    player = players.make(tmp_path / "game", PARTNER[trainer], behaviors=[seer])
    assert outcome(judged(f"--python={trainer}", f"--player={player}", "--check=gym")) == (0, "pass", None)


def test_every_behaviour_must_have_its_model(judged, repo, tmp_path):
    edit(
        repo,
        "ml-agents/mlagents/trainers/model_saver/torch_model_saver.py",
        "if SerializationSettings.convert_to_onnx:",
        "if 'Sorter' not in source_nn_path:",
    )
    (tmp_path / "scene.yaml").write_text(MIXED_SCENE)
    run = judged("--repo", repo, "--config=scene.yaml", "--steps=60", "--check=train")
    assert outcome(run) == (1, "fail", "model-missing")
    assert "Sorter" in run.result["message"]


@pytest.mark.parametrize("trainer", [EARLY, LATE])
def test_several_players_graphics_and_player_arguments(judged, tmp_path, trainer):
    player = players.make(tmp_path / "game", PARTNER[trainer])
    run = judged(
        f"--python={trainer}", f"--player={player}", "--num-envs=2", "--graphics", "--env-args", "--seed", "a b"
    )

    assert outcome(run) == (0, "pass", None)
    arguments = [launch["arguments"] for launch in players.launches(player)]
    assert [(words[-2:], "-nographics" in words) for words in arguments] == [(["--seed", "a b"], False)] * 2
    assert {"player-0", "player-1"} <= set(run.result["logs"])


@EXTRA
def test_a_trainer_with_no_default_section_learns_the_names_from_the_player(judged, tmp_path):
    player = players.make(tmp_path / "game", "release_3", behaviors=[Behavior("Huggy", ((5,),), 2, agents=4)])
    run = judged("--python=0.17.0", f"--player={player}")
    assert (outcome(run), Path(run.result["model"]).name) == ((0, "pass", None), "Huggy.nn")


@pytest.mark.parametrize(
    ("trainer", "config"),
    [
        (EARLY, NESTED_SAC),
        (LATE, NESTED_SAC),
        *((trainer, FLAT_SAC) for trainer in ("0.12.1", EARLY, LATE)),
        pytest.param("0.17.0", FLAT_SAC, marks=EXTRA),
    ],
    ids=lambda value: {FLAT_SAC: "flat", NESTED_SAC: "nested"}.get(value),
)
def test_a_users_sac_config_works_in_either_layout(judged, tmp_path, trainer, config):
    (tmp_path / "mine.yaml").write_bytes(b"\xef\xbb\xbf" + config.replace("\n", "\r\n").encode())
    run = judged(f"--python={trainer}", "--player=simulated", "--trainer-config=mine.yaml", "--check=train")

    assert outcome(run) == (0, "pass", None)
    used = yaml.safe_load(Path(run.result["logs"]["trainer"]).with_name("trainer-config.yaml").read_text())
    section = used.get("behaviors", used)["3DBall"]
    assert (section.get("trainer_type") or section["trainer"], section["max_steps"]) == ("sac", 300)


def test_a_key_that_the_trainer_rejects_is_a_set_up_problem(judged, tmp_path):
    (tmp_path / "mine.yaml").write_text("behaviors: {3DBall: {colour: red}}")
    run = judged(f"--python={LATE}", "--player=simulated", "--trainer-config=mine.yaml", "--check=train")
    assert (outcome(run), run.result["cause"]) == ((125, "error", None), "trainer-config-invalid")


def test_a_player_with_more_agents_than_expected_gets_a_longer_run(judged, tmp_path):
    player = players.make(tmp_path / "game", PARTNER[LATE], behaviors=[replace(BALL, agents=32)])
    run = judged(f"--python={LATE}", f"--player={player}")
    assert (outcome(run), run.result["evidence"]["steps_asked"]) == ((0, "pass", None), 800)


def test_a_run_that_ends_before_an_update_is_due_says_what_to_raise(judged, tmp_path):
    player = players.make(tmp_path / "game", PARTNER[LATE], behaviors=[Behavior("Lone", ((3,),), continuous=1)])
    run = judged(f"--python={LATE}", f"--player={player}", "--steps=2")
    assert (outcome(run), run.result["fix"]) == ((125, "error", None), "Give --steps=300.")


def test_a_lost_done_flag_fails(judged, tmp_path):
    spec = spec_for(package.catalogued(catalog.find_package(PARTNER[LATE])), (BALL,))
    player = players.script(tmp_path / "game", "tests.support.forgetful_player", spec.to_json())
    run = judged(f"--python={LATE}", f"--player={player}")
    assert (outcome(run), run.result["cause"]) == ((1, "fail", "values-differ"), "done-flag-lost")
