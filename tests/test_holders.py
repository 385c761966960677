"""For people who hold only a built player: identify, env, doctor, versions and cache."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from compat_harness import cache, catalog, ports
from compat_harness.behaviors import Behavior
from compat_harness.jobs.identify import identity_of
from compat_harness.trainers import training_config
from compat_harness.wire.record import Hello
from tests.support import fake_editor, players
from tests.support.players import ROOT
from tests.support.runs import EARLY, LATE, LATE_IN_CI, PARTNER

HUGGY = Behavior("Huggy", ((59,),), continuous=21, agents=4)


def test_identify_names_the_behaviour_and_proves_its_recommendation(judged, tmp_path):
    run = judged("identify", players.make(tmp_path / "Huggy/Huggy.x86_64", behaviors=[HUGGY]).parent, "--prove")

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


def test_cameras_rule_out_trainers_with_the_other_channel_order():
    hello, camera = Hello("1.5.0", "3.0.0", ("hybridActions",)), Behavior("Seer", ((3, 84, 84),), 1)
    assert [trainer.version for trainer in identity_of(hello, [camera]).trainers] == ["1.0.0", "1.1.0"]
    assert identity_of(hello, [HUGGY]).trainers[0].version == "0.23.0"
    assert identity_of(Hello("API-9"), [HUGGY]).recommended is None


@pytest.mark.parametrize("fault", ["exit-at-start", "never-connect"])
def test_identify_says_when_a_program_is_no_player(harness, tmp_path, fault):
    run = harness("identify", players.make(tmp_path / "game", fault=fault), "--timeout=3")
    assert run.returncode == 125
    assert "not an ML-Agents player" in run.stderr


@pytest.mark.parametrize("trainer", LATE_IN_CI)
def test_an_environment_of_the_users_own_trains_with_the_cache_gone(harness, tmp_path, own_cache, trainer):
    folder, dialect = tmp_path / "my env", catalog.find_trainer(trainer).dialect
    made = harness("env", trainer, folder, env=own_cache)
    assert made.returncode == 0, made.stderr
    assert f"source '{folder}/bin/activate'" in made.stdout
    shutil.rmtree(own_cache["COMPAT_HARNESS_CACHE"])

    players.make(tmp_path / "Huggy.x86_64", PARTNER[trainer], behaviors=[HUGGY])
    config = training_config.read(ROOT / "configs/trainer-flat.yaml")
    (tmp_path / "config.yaml").write_text(config.render(dialect, ["Huggy"], 50))
    with ports.reserved(1) as port:
        learn = [folder / "bin/mlagents-learn", "config.yaml", "--train", "--env=Huggy", f"--base-port={port}"]
        subprocess.run(learn, cwd=tmp_path, check=True, timeout=300)
    assert list(tmp_path.glob(f"*/ppo/Huggy.{dialect.model_format}"))
    assert f"mlagents-envs=={trainer}" in subprocess.check_output([folder / "bin/pip", "freeze"], text=True)
    shutil.rmtree(folder)


def test_env_refuses_a_folder_that_is_not_empty(harness, tmp_path):
    (tmp_path / "thesis.tex").write_text("mine")
    assert harness("env", EARLY, tmp_path).returncode == 2
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.tex"]


def test_doctor_reports_everything_at_once_with_fixes(harness, repo, tmp_path):
    variables = {
        "HTTPS_PROXY": "http://me:secret@127.0.0.1:9",
        "PATH": str(tmp_path),
        "HOME": str(tmp_path),
        "PYENV_ROOT": str(tmp_path),
    }
    run = harness(
        "doctor", "--json", "--unity=absent", cwd=repo, env=variables | {"COMPAT_HARNESS_CACHE": str(tmp_path)}
    )
    items = json.loads(run.stdout)["prerequisites"]

    assert run.returncode == 125
    assert {item["name"] for item in items if item["status"] != "ok"} >= {
        "git",
        "interpreter",
        "Unity Editor",
        "proxies",
    }
    assert all(item["fix"] for item in items if item["status"] != "ok")
    assert "secret" not in run.stdout


def test_doctor_passes_a_machine_that_can_run(harness, repo, tmp_path):
    run = harness("doctor", f"--unity={fake_editor.install(tmp_path / 'Editor/Unity')}", cwd=repo)
    assert run.returncode == 0
    assert "git fetch --tags" in run.stdout
    assert "Add the module" in run.stdout


def test_versions_shows_what_is_installed(harness, tmp_path):
    harness(f"--python={LATE}", "--player=simulated", "--check=llapi")
    here, empty = (harness("versions", "--json", env=env) for env in ({}, {"COMPAT_HARNESS_CACHE": str(tmp_path)}))
    assert LATE in [row["version"] for row in json.loads(here.stdout)["trainers"] if row["installed"]]
    assert not any(row["installed"] for row in json.loads(empty.stdout)["trainers"])
    assert "release_23_tag" in harness("versions").stdout


def test_cache_prunes_by_age_or_name_and_never_what_is_in_use(harness, tmp_path, monkeypatch):
    monkeypatch.setenv("COMPAT_HARNESS_CACHE", str(tmp_path / "cache"))
    old, recent, held = (cache.Entry("trainers", f"{name}-abc") for name in ("0.1", "0.2", "0.3"))
    for entry in (old, recent, held):
        with entry.use(dict):
            (entry.path / "file").write_bytes(bytes(1000))
    os.utime(old.path / "compat-harness.json", (1e9, 1e9))

    def prune(*flags):
        return json.loads(harness("cache", "prune", *flags, "--json").stdout)

    with held.use(dict):
        shown = json.loads(harness("cache", "--json").stdout)
        assert [entry["in_use"] for entry in shown["entries"]] == [False, False, True]
        assert 3000 < shown["bytes"] < 3100
        assert prune("--older-than=30")["removed"] == ["trainers/0.1-abc"]
        assert prune("0.2")["removed"] == ["trainers/0.2-abc"]
        assert prune("--all") == {"schema": 1, "removed": [], "in_use": ["trainers/0.3-abc"]}
    assert [harness("cache", "prune", *flags).returncode for flags in ([], ["../.."], ["trainers"])] == [2, 2, 0]
    assert cache.entries() == []
