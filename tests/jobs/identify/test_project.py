"""`identify` on a Unity project."""

import pytest

from compat_harness.errors import SetupError
from tests.formats.models.test_models import barracuda
from tests.formats.scenes import unity
from tests.support import held_files, holdings
from tests.support.trainer_configs import FLAT

USING = "using Unity.MLAgents;"
LOST = "file:C:/Users/me/ml-agents/com.unity.ml-agents"


def test_a_project_names_its_package_behaviours_and_trainer_and_is_left_as_it_was(judged, tmp_path):
    root = holdings.project(tmp_path / "game", "1.0.8", {"Assets/Yard.unity": unity.HEADER + unity.agent()})
    before = holdings.snapshot(root)
    run = judged("identify", root)

    assert (run.returncode, run.report["kind"], run.report["launched"]) == (0, "project", False)
    assert (run.report["package"], run.report["recommended"], run.report["trainers"][-1]) == (
        "1.0.8",
        "0.16.1",
        "0.25.1",
    )
    assert [(each["name"], each["observations"]) for each in run.report["behaviors"]] == [("Dog", [[3]])]
    assert run.stdout.splitlines()[-1].startswith("next")
    assert holdings.snapshot(root) == before


def test_a_scene_that_is_cut_short_is_named_and_the_rest_is_read(identified, tmp_path):
    scenes = {"Assets/Yard.unity": unity.HEADER + unity.agent(), "Assets/Lost.unity": b"\0\1\2"}
    found = identified(holdings.project(tmp_path, "2.0.1", scenes))
    assert [behavior.name for behavior in found.behaviors] == ["Dog"]
    assert any("Lost.unity" in note for note in found.notes)


@pytest.mark.parametrize(
    ("files", "likeliest"),
    [
        ({"Assets/Dog.onnx": held_files.onnx(3)}, "2.1.0-exp.1"),
        ({"Assets/Dog.nn": barracuda(memory_size=8)}, "1.7.0-preview"),
        ({"Assets/Dog.onnx": held_files.onnx(3), **held_files.run_files("results/a", "0.26.0")}, "2.0.0-exp.1"),
        ({"Assets/ML-Agents/Timers/Yard_timers.json": held_files.player_timers("2.0.1")}, "2.0.1"),
        ({"Library/Dog.onnx": held_files.onnx(3), "Assets/old~/Dog.onnx": held_files.onnx(3)}, None),
    ],
)
def test_a_lost_package_is_narrowed_down_and_never_stated_as_known(identified, tmp_path, files, likeliest):
    found = identified(holdings.project(tmp_path, LOST, files))
    assert (found.package, found.details.get("likeliest_package")) == (None, likeliest)
    assert likeliest in (found.packages or [None])
    assert "3.0.0" not in found.packages  # It needs a later Editor.


def test_a_project_without_the_package(identified, tmp_path):
    with pytest.raises(SetupError, match="does not use"):
        identified(holdings.project(tmp_path, None))


def test_a_folder_that_holds_one_project_means_that_project(identified, tmp_path):
    holdings.project(tmp_path / "game", "2.0.1")
    assert identified(tmp_path).package == identified(tmp_path / "game/Packages").package == "2.0.1"
    holdings.project(tmp_path / "old", "1.0.8")
    with pytest.raises(SetupError, match="several Unity projects: game and old"):
        identified(tmp_path)


def test_other_packages_in_the_library_are_never_searched(identified, tmp_path):
    cached = "Library/PackageCache/other@1.0.0/Dog.prefab"
    files = {
        "Assets/Yard.unity": unity.HEADER + unity.instance(1, "Dog.prefab"),
        cached: unity.HEADER + unity.agent(),
        f"{cached}.meta": f"guid: {unity.guid('Dog.prefab')}",
    }
    found = identified(holdings.project(tmp_path, "2.0.1", files))
    assert found.behaviors == []
    assert any("was not read" in note for note in found.notes)


@pytest.mark.parametrize(
    ("files", "first", "last", "likeliest"),
    [
        ({"Assets/A.cs": f"{USING} override void Heuristic(float[] a)"}, "1.0.0-preview", "1.9.1-preview", None),
        (
            {"Assets/A.cs": f"{USING} a.SetActionEnabled(0); // override void Heuristic(float[] a)"},
            "2.0.0-exp.1",
            "2.3.0-exp.2",
            None,
        ),
        ({"Assets/A.cs": USING, "a.yaml": FLAT}, "1.0.0-preview", "1.6.0-preview", "1.0.8"),
    ],
)
def test_scripts_and_a_config_narrow_a_lost_package_down(identified, tmp_path, files, first, last, likeliest):
    found = identified(holdings.project(tmp_path, LOST, files))
    assert (found.packages[0], found.packages[-1], found.details.get("likeliest_package")) == (first, last, likeliest)


def test_the_lock_file_narrows_a_lost_package_down_by_its_library(identified, tmp_path):
    lock = holdings.lock_file(version=LOST, dependencies={"com.unity.sentis": "2.1.0"})
    assert identified(holdings.project(tmp_path, LOST, lock, unity="6000.0.1f1")).packages == ["3.0.0-exp.1", "3.0.0"]


def sdk(root, constant):
    academy = f"namespace MLAgents {{ class Academy {{ {constant} }} }}"
    return holdings.project(root, None, {"Assets/ML-Agents/Scripts/Academy.cs": academy}, unity="2018.3.8f1")


def test_an_sdk_is_placed_by_its_protocol_or_not_at_all(identified, tmp_path):
    found = identified(sdk(tmp_path / "old", 'const string kApiVersion = "API-8";'))
    assert (found.api, found.details["early_trainer"]) == ("API-8", "0.8.2")
    with pytest.raises(SetupError, match="its release cannot be told"):
        identified(sdk(tmp_path / "odd", ""))


def test_each_sensor_and_team_is_named(identified, tmp_path):
    [(path, scene)] = holdings.scene_with_camera(compression=1).items()
    on_a_team = scene.replace("m_BehaviorName:", "TeamId: 1\n  m_BehaviorName:")
    facts = dict(identified(holdings.project(tmp_path, "2.0.1", {path: on_a_team})).facts)
    assert facts["behaviour"].startswith("Dog, team 1: ")
    assert facts["sensors"] == "Eye (20x20x3), VectorSensor_size3 (3)"
