"""`upgrade` on a whole project."""

import json

import pytest

from compat_harness.errors import Exit, UsageError
from compat_harness.jobs.upgrade import upgrade
from compat_harness.system.progress import Progress
from tests.formats.models.test_models import barracuda
from tests.jobs.upgrade import packages
from tests.support import held_files, holdings, registry
from tests.support.trainer_configs import FLAT, NESTED, write_demo

DOG = "using Unity.MLAgents;\nclass Dog : Agent {\n  public override void OnActionReceived(float[] a) {}\n}"


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("COMPAT_HARNESS_CACHE", str(tmp_path / "cache"))


def troubles(root, to, start=None):
    answer = upgrade(root, to, start, None, Progress())
    return answer.status, {(each.level, each.surface, each.where) for each in answer.findings if each.level != "info"}


def test_it_downloads_both_packages_writes_its_reports_and_leaves_the_project_alone(harness, tmp_path):
    root = holdings.project(tmp_path / "game", "1.0.8", {"Assets/[my] Dog.cs": DOG})
    before = holdings.snapshot(root)
    with registry.serving({"1.0.8": packages.files("1.0.8", "1.0.0"), "2.0.1": packages.files("2.0.1")}) as served:
        reports = (f"--json={tmp_path}/a.json", f"--markdown={tmp_path}/a.md", f"--patch={tmp_path}/a.patch")
        run = harness("upgrade", "--to=2.0.1", *reports, cwd=root / "Assets", env=served.env)
    report = json.loads((tmp_path / "a.json").read_text())

    assert (run.returncode, report["from"], report["to"], report["trainer"]) == (1, "1.0.8", "2.0.1", "0.26.0")
    assert [each["where"] for each in report["findings"] if each["level"] == "break"] == ["Assets/[my] Dog.cs:3"]
    assert "in: Assets/[my] Dog.cs:3" in run.stdout
    assert "Python >=3.7.2" in run.stdout
    assert r"- [x] Assets/\[my\] Dog.cs:3" in (tmp_path / "a.md").read_text()
    assert b'+{"dependencies": {"com.unity.ml-agents": "2.0.1"}}' in (tmp_path / "a.patch").read_bytes()
    assert holdings.snapshot(root) == before


def test_without_the_source_it_does_the_rest_and_never_passes(tmp_path):
    root = holdings.project(tmp_path / "game", "2.0.0", {"Assets/Dog.cs": DOG})
    assert troubles(root, "2.0.1") == (Exit.UNTESTED, {("warning", "scripts", None)})
    status, found = troubles(root, "3.0.0")
    assert status is Exit.INCOMPATIBLE
    assert ("break", "requirements", "ProjectSettings/ProjectVersion.txt") in found


def test_only_the_files_that_break_are_named(tmp_path):
    files = {
        "Assets/plain.nn": barracuda(),
        "Assets/memory.nn": barracuda(memory_size=8),
        "Assets/other.onnx": held_files.onnx(version=None),
        "Assets/cut.onnx": held_files.onnx()[:40],
        "config/flat.yaml": FLAT,
        "config/nested.yaml": NESTED,
        "config/later.yaml": "behaviors: {Dog: {hyperparameters: {beta_schedule: linear}}}",
        "compose.yaml": "services: !custom {",
        "results/old/configuration.yaml": FLAT,
        **held_files.run_files("results/old", "0.22.0"),
        **held_files.run_files("results/recent", "0.25.1", started=2),
        **held_files.run_files("results/nameless"),
    }
    assert troubles(holdings.project(tmp_path / "game", "1.9.1-preview", files), "2.0.1")[1] == {
        ("break", "model", "Assets/memory.nn"),
        ("warning", "model", "Assets/cut.onnx"),
        ("break", "config", "config/flat.yaml"),
        ("warning", "config", "config/later.yaml"),  # Trainer 0.28.0 takes it, and fits too.
        ("break", "checkpoint", "results/old"),
        ("warning", "checkpoint", "results/nameless"),
    }


def test_package_3_loses_nn_models_and_demos_with_images(tmp_path):
    root = holdings.project(tmp_path / "game", "2.0.1", {"Assets/a.nn": barracuda()}, unity="6000.0.1f1")
    for name, shape in {"vector": (8,), "camera": (20, 20, 3), "grid": (20, 20, 20)}.items():
        write_demo(root / f"Assets/{name}.demo", [shape], continuous=2)
    assert troubles(root, "3.0.0")[1] == {
        ("break", "model", "Assets/a.nn"),
        ("break", "demo", "Assets/camera.demo"),
        ("break", "demo", "Assets/grid.demo"),
    }


OWN_SENSOR = "class Eye : ISensor {}"


@pytest.mark.parametrize(
    ("files", "start", "found"),
    [
        (holdings.scene_with_camera(compression=0), "2.0.1", [("break", "raw-images-scrambled")]),
        (holdings.scene_with_camera(compression=0), "3.0.0-exp.1", [("warning", "raw-images-scrambled")]),
        (holdings.scene_with_camera(compression=1), "2.0.1", []),
        ({"Assets/Eye.cs": OWN_SENSOR}, "2.0.1", [("warning", "unread")]),
        ({}, "2.0.1", []),
    ],
    ids=["raw", "raw already", "PNG", "a sensor of its own", "no images"],
)
def test_a_known_fault_counts_if_the_project_uses_its_feature(tmp_path, files, start, found):
    root = holdings.project(tmp_path / "game", start, files, unity="6000.0.1f1")
    findings = upgrade(root, "3.0.0", None, None, Progress()).findings
    assert [(each.level, each.kind) for each in findings if "scrambled" in each.message] == found


@pytest.mark.parametrize(
    ("outputs", "to", "levels"),
    [
        (("continuous_actions",), "3.0.0", ["break"]),
        (("continuous_actions",), "2.3.0-exp.3", []),
        # Trainers on both sides of the move to Sentis write this output.
        (("continuous_actions", "deterministic_continuous_actions"), "3.0.0", ["warning"]),
        (("continuous_actions", "deterministic_continuous_actions"), "2.3.0-exp.3", []),
    ],
)
def test_a_model_with_a_buffer_sensor_does_not_move_to_sentis(tmp_path, outputs, to, levels):
    model = held_files.onnx(3, outputs=outputs, inputs={"obs_0": (5, 4)})
    root = holdings.project(tmp_path / "game", "2.2.1-exp.1", {"Assets/a.onnx": model})
    findings = upgrade(root, to, None, None, Progress()).findings
    assert [each.level for each in findings if each.kind == "inference-differs"] == levels


def test_a_model_that_loads_in_neither_package_is_no_break(tmp_path):
    root = holdings.project(tmp_path / "game", "1.0.7", {"Assets/a.onnx": held_files.onnx(3)})
    assert troubles(root, "1.0.8") == (Exit.OK, {("warning", "model", "Assets/a.onnx")})


def test_every_assumption_about_a_package_is_stated(tmp_path):
    root = holdings.project(tmp_path / "game", "file:C:/lost", {"Assets/a.onnx": held_files.onnx(3)})
    answer = upgrade(root, "2.0.9", None, None, Progress())
    assert (answer.old, answer.new) == ("2.1.0-exp.1", "2.0.9")
    assert "taken to be 2.1.0-exp.1" in " ".join(answer.notes)
    assert "2.0.9 is not in the catalogue" in " ".join(answer.notes)
    assert upgrade(root, "2.0.1", "2.0.0", None, Progress()).old == "2.0.0"


@pytest.mark.parametrize(
    ("folder", "to", "words"),
    [
        ("game", "newest", "--to=newest is not"),
        ("game/absent", "2.0.1", "not a Unity project"),
        ("notes", "2.0.1", "not a Unity"),
    ],
)
def test_bad_usage(tmp_path, folder, to, words):
    (tmp_path / "notes").mkdir()
    holdings.project(tmp_path / "game", "2.0.0")
    with pytest.raises(UsageError, match=words):
        troubles(tmp_path / folder, to)
