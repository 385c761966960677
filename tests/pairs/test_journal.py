"""`--continue` carries a result over only while every input is known to be the same."""

import datetime
import os

import pytest

from compat_harness.jobs import matrix
from compat_harness.results import Verdict
from compat_harness.trainers import recipe
from tests.support import fake_editor, scripted
from tests.support.repository import edit, write
from tests.support.systems import ON_WINDOWS


@pytest.fixture
def runs_again(tmp_path):
    def run(answer=None, **settings):
        pipeline = scripted.pipeline(lambda *asked: answer, output=tmp_path / "out", **settings)
        pairs = [pipeline.resolver.complete("0.29.0", None)]
        pipeline.resolver.validate(pairs)
        assert len(matrix.run(pairs, pipeline, jobs=1, continuing=True).results) == 1
        return bool(pipeline.runner.calls)

    return run


def test_a_pass_is_kept_until_a_setting_changes_and_an_error_never_is(runs_again):
    assert [runs_again(Verdict.ERROR), runs_again(), runs_again(), runs_again(seed=2)] == [True, True, False, True]


def test_an_edit_of_the_csharp(runs_again, repo):
    assert [runs_again(repo=repo), runs_again(repo=repo)] == [True, False]
    edit(repo, "com.unity.ml-agents/Runtime/Academy.cs", '"1.5.0"', '"2.0.0"')
    assert runs_again(repo=repo)


@pytest.mark.parametrize("changed", ["GameAssembly.so", "Game_Data/level0"])
def test_any_file_of_a_build_but_its_timers(runs_again, tmp_path, changed):
    build = tmp_path / "build"
    program, start = ("Game.exe", b"MZ") if ON_WINDOWS else ("Game.x86_64", b"\x7fELF")
    write(build, {program: start, "GameAssembly.so": "old", "Game_Data/level0": "old"})
    (build / program).chmod(0o755)
    assert runs_again(player=str(build))
    write(build, {"Game_Data/ML-Agents/Timers/Game_timers.json": "{}"})
    assert not runs_again(player=str(build))
    write(build, {changed: "newer"})
    assert runs_again(player=str(build))


def test_a_wrapper_could_start_anything_so_it_always_runs_again(runs_again, tmp_path):
    write(tmp_path, {"Game.sh": "#!/bin/sh\nexec elsewhere", "Game_Data/level0": ""})
    (tmp_path / "Game.sh").chmod(0o755)
    assert [runs_again(player=str(tmp_path / "Game.sh")) for _ in range(2)] == [True, True]


def test_another_unity_version(runs_again, repo, tmp_path, monkeypatch):
    unity = {"repo": repo, "player": "unity", "unity": fake_editor.install(tmp_path / "Editor/Unity")}
    assert [runs_again(**unity), runs_again(**unity)] == [True, False]
    monkeypatch.setitem(os.environ, "UNITY_VERSION", "2021.3")
    assert runs_again(**unity)


def test_another_day_with_the_latest_dependencies(runs_again, monkeypatch):
    class Tomorrow(datetime.date):
        @classmethod
        def today(cls):
            return super().today() + datetime.timedelta(days=1)

    assert [runs_again(deps="latest"), runs_again(deps="latest"), runs_again()] == [True, False, True]
    monkeypatch.setattr(recipe.datetime, "date", Tomorrow)
    assert [runs_again(deps="latest"), runs_again()] == [True, False]


def test_a_trainer_config_that_names_a_checkpoint_always_runs_again(runs_again, tmp_path):
    config = tmp_path / "c.yaml"
    for extra, expected in (("", [True, False]), (", init_path: old/checkpoint.pt", [True, True])):
        config.write_text(f"behaviors: {{3DBall: {{trainer_type: ppo{extra}}}}}")
        assert [runs_again(trainer_config=config) for _ in range(2)] == expected
