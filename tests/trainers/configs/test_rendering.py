"""Translating and shortening a trainer config, with every change on record."""

from dataclasses import replace
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from compat_harness.compatibility import catalog
from compat_harness.trainers import configs
from compat_harness.trainers.configs import changes, keys
from tests.support.trainer_configs import CURRICULUM, FLAT, NESTED, RANDOMISED, read, rendered, trainer

EVERYTHING = """
behaviors:
  3DBall:
    trainer_type: ppo
    keep_checkpoints: 2
    hyperparameters: {batch_size: 64, buffer_size: 2048, beta_schedule: constant, learning_rate: 0.01}
    network_settings: {hidden_units: 32, memory: {memory_size: 16, sequence_length: 32}}
    reward_signals: {curiosity: {strength: 0.1, network_settings: {hidden_units: 8}}}
    behavioral_cloning: {demo_path: DEMO}
    self_play: {team_change: 9000, play_against_latest_model_ratio: 0.1}
env_settings: {num_envs: 8}
""".replace("DEMO", str(Path("/a.demo").absolute()))
versions = st.sampled_from([row.version for row in catalog.trainers()])
sizes = st.integers(1, 10**6)


def of_kind(result, kind):
    return {change.key: change.detail for change in result.changes if change.kind == kind}


def section_in(document, name="3DBall"):
    return document.get("behaviors", document)[name]


@pytest.mark.parametrize("text", [EVERYTHING, FLAT], ids=["nested", "flat"])
@pytest.mark.parametrize("version", ["0.12.1", "0.16.0", "0.17.0", "0.22.0", "1.1.0"])
def test_no_key_comes_goes_moves_or_changes_without_a_record(tmp_path, text, version):
    written = read(tmp_path, text)
    result, document = rendered(written, version)
    before = {keys.dotted(path): value for path, value in keys.leaves(written.sections["3DBall"])}
    after = {keys.dotted(path): value for path, value in keys.leaves(section_in(document))}
    moved, added, shortened = (of_kind(result, kind) for kind in ("moved", "added", "shortened"))

    def is_below(name, recorded):
        return any(f"{name}.".startswith(f"{key}.") for key in recorded)

    for name, value in before.items():
        place = moved.get(name, name)
        assert is_below(name, of_kind(result, "dropped")) or after[place] == value or place.split(".")[-1] in shortened
    for name in after.keys() - before.keys() - set(moved.values()):
        assert is_below(name, added) or name.split(".")[-1] in shortened


@pytest.mark.parametrize(
    ("text", "version", "dropped"),
    [
        (CURRICULUM, "0.29.0", {"curriculum": "went in 0.18.0"}),
        (RANDOMISED, "0.16.0", {"environment_parameters": "came in 0.18.0"}),
        (RANDOMISED, "0.29.0", {}),
        (NESTED + "env_settings: {env_args: [a]}", "0.29.0", {"env_settings.env_args": "--env-args decides"}),
        (FLAT, "0.29.0", {"use_recurrent": "memory is off", "memory_size": "memory is off"}),
    ],
)
def test_what_is_dropped_is_listed_with_the_reason(tmp_path, text, version, dropped):
    result, _ = rendered(read(tmp_path, text), version)
    assert of_kind(result, "dropped") == dropped
    assert all(key in changes.sentences(result.changes, "the config")[0] for key in dropped)


def test_a_number_as_text_keeps_the_meaning_that_its_own_layout_gives_it(tmp_path):
    nested = read(tmp_path, "behaviors: {3DBall: {init_path: '7', hyperparameters: {lambd: 9e-1, num_epoch: '2'}}}")
    kept = section_in(yaml.safe_load(configs.to_keep(nested, trainer("0.16.0"), ["3DBall"]).text))
    assert [repr(kept[key]) for key in ("lambd", "num_epoch", "init_path")] == ["0.9", "2", "'7'"]
    assert nested.numbers_as_text() == {}

    flat = read(tmp_path, FLAT + "Other: {lambd: 9e-1}")
    assert section_in(rendered(flat, "0.16.0")[1], "Other")["lambd"] == "9e-1"
    assert flat.numbers_as_text() == {"lambd": "9e-1"}


def test_routine_shortening_is_one_line(tmp_path):
    [line] = changes.sentences(rendered(read(tmp_path, NESTED), "0.29.0")[0].changes, "the config")
    assert line.startswith("Shortened for this run: max_steps to 300, buffer_size to 50")


def test_what_would_train_something_else_is_never_dropped(tmp_path):
    written = read(tmp_path, "behaviors: {3DBall: {trainer_type: poca, reward_signals: {rnd: {strength: 0.1}}}}")
    section = section_in(rendered(written, "0.16.0")[1])
    assert (section["trainer"], list(section["reward_signals"])) == ("poca", ["rnd"])


def test_a_trainer_that_is_not_as_published_keeps_keys_of_its_own(tmp_path):
    text = "behaviors: {3DBall: {trainer_type: dqn, hyperparameters: {steps_per_update: 900, odd: 1}}}\nextra: 2"
    plan = configs.ShortRun(300, {"3DBall": 1})
    extended = replace(trainer("0.30.0"), extras=("a plugin",))
    document = yaml.safe_load(configs.for_a_run(read(tmp_path, text), extended, plan).text)
    sizes = section_in(document)["hyperparameters"]
    assert (document["extra"], sizes["odd"], sizes["steps_per_update"]) == (2, 1, 50)


def test_a_file_to_keep_is_translated_and_not_shortened(tmp_path):
    kept = yaml.safe_load(configs.to_keep(read(tmp_path, FLAT), trainer("0.29.0"), ["3DBall"]).text)
    assert section_in(kept)["hyperparameters"] == {"batch_size": 64, "buffer_size": 2048}


@given(versions, st.sampled_from(["ppo", "sac"]), st.integers(1, 2000), st.lists(sizes, min_size=7, max_size=7))
def test_the_default_steps_leave_room_for_an_update_whatever_the_settings(tmp_path_factory, version, kind, agents, n):
    waits = {"buffer_init_steps": n[2], "steps_per_update": n[3]} if kind == "sac" else {}
    section = {
        "trainer_type": kind,
        "hyperparameters": {"batch_size": n[0], "buffer_size": n[1], **waits},
        "network_settings": {"memory": {"sequence_length": n[4]}},
        "time_horizon": n[5],
        "self_play": {"team_change": n[6]},
    }
    steps = max(300, 25 * agents)
    written = read(tmp_path_factory.getbasetemp(), {"behaviors": {"3DBall": section}})
    result, document = rendered(written, version, steps=steps, agents={"3DBall": agents})
    ran = {path[-1]: value for path, value in keys.leaves(section_in(document))}

    assert result.steps_for_an_update <= ran["max_steps"] == steps
    assert ran["sequence_length"] <= ran["batch_size"] <= min(ran["buffer_size"], n[0])
    assert max(ran.get(key, 0) for key in ("steps_per_update", "buffer_init_steps", "team_change")) <= steps // 2


def test_many_agents_shorten_the_horizon(tmp_path):
    result, document = rendered(read(tmp_path, NESTED), "0.29.0", agents={"3DBall": 32})
    assert 32 * section_in(document)["time_horizon"] <= 150
    assert result.steps_for_an_update <= 300


def test_paths_resolve_from_the_current_folder_and_a_bare_name_in_the_earlier_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = "behaviors: {3DBall: {init_path: best.pt, behavioral_cloning: {demo_path: Demos/a.demo}}}\n"
    alone = section_in(rendered(read(tmp_path, text), "0.29.0")[1])
    assert alone["init_path"] == str(tmp_path / "best.pt")
    assert alone["behavioral_cloning"]["demo_path"] == str(tmp_path / "Demos/a.demo")

    written = read(tmp_path, text + "checkpoint_settings: {initialize_from: first, results_dir: runs}")
    document = rendered(written, "0.29.0")[1]
    assert section_in(document)["init_path"] == "best.pt"
    assert document["checkpoint_settings"] == {"initialize_from": str(tmp_path / "runs/first")}
    assert "init_path" in of_kind(rendered(written, "0.29.0", already_trained=300)[0], "dropped")


@pytest.mark.parametrize(("name", "cut"), [("Player #1", "Player "), ("Team:Blue", "Blue"), ("Big Dog", "Big Dog")])
def test_a_section_is_renamed_as_the_trainer_cuts_its_behaviours_name(tmp_path, name, cut):
    written = read(tmp_path, {"behaviors": {name: {"network_settings": {"hidden_units": 7}}}})
    assert list(rendered(written, "0.29.0", agents={name: 1})[1]["behaviors"]) == [cut]
    assert rendered(written, "0.15.0", agents={name: 1})[1][name]["hidden_units"] == 7
