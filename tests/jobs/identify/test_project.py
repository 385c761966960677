"""`identify` on a Unity project."""

import pytest

from compat_harness.errors import SetupError
from tests.formats.models.test_models import barracuda
from tests.formats.scenes import unity
from tests.support import held_files, holdings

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
