"""The one trainer that a project is told to use, and the commands for it."""

import os
from pathlib import Path

import pytest

from compat_harness.compatibility import catalog
from compat_harness.compatibility.machines import Machine
from compat_harness.errors import Exit
from compat_harness.jobs.upgrade import upgrade
from compat_harness.packages.unity_project import ProjectFolder
from compat_harness.projects.project import Project
from compat_harness.projects.recommendation import recommend
from compat_harness.projects.training import Training
from compat_harness.system import platforms
from compat_harness.system.gpus import Gpu
from compat_harness.system.progress import Progress
from tests.support import held_files, holdings

LINUX = Machine("linux-x86_64")
CAMERA = holdings.scene_with_camera(compression=1)


def config(settings="max_steps: 9", name="Dog"):
    return f"behaviors: {{{name}: {{trainer_type: ppo, {settings}}}}}"


FROM_0_28 = config("hyperparameters: {beta_schedule: linear}")
FROM_1_0 = config("even_checkpoints: true")


def recommended(root, files, machine=LINUX, package="2.0.1"):
    project = Project(ProjectFolder(holdings.project(root, package, files)))
    return recommend(Training(project), catalog.package_with_version(package), machine)


@pytest.mark.parametrize(
    ("files", "machine", "trainer", "reason"),
    [
        ({"a.yaml": config()}, LINUX, "0.26.0", None),
        ({"a.yaml": FROM_0_28}, LINUX, "0.30.0", "a.yaml fits only 0.28.0 to 1.1.0"),
        ({"a.yaml": FROM_1_0}, LINUX, "1.1.0", "a.yaml fits only 1.0.0, 1.1.0"),
        (held_files.run_files("results/a", "0.29.0"), LINUX, "0.29.0", "results/a resumes only with 0.29.0 to"),
        ({}, Machine("darwin-arm64"), "0.30.0", "no build for darwin-arm64"),
        ({}, Machine("linux-x86_64", Gpu("RTX", 8, 9)), "1.1.0", "too old for this GPU"),
        (CAMERA, Machine("linux-x86_64", Gpu("RTX", 8, 9)), "0.26.0", None),
        ({}, Machine("win32-amd64", Gpu("RTX", 8, 9)), "0.26.0", None),
        ({"a.yaml": config("network_settings: {normalize: true}")}, LINUX, "0.30.0", "known fault"),
        ({"a.yaml": config("network_settings: {normalize: false}")}, LINUX, "0.26.0", None),
        ({"a.yaml": config(), "b.yaml": FROM_1_0.replace("Dog", "Example"), **CAMERA}, LINUX, "0.26.0", None),
        ({"a.yaml": FROM_0_28.replace("Dog", "Dgo"), **CAMERA}, LINUX, "0.30.0", "a.yaml fits only"),
    ],
)
def test_one_trainer_fits_everything(tmp_path, files, machine, trainer, reason):
    chosen = recommended(tmp_path, files, machine)
    assert (chosen.trainer.version, chosen.given_up) == (trainer, [])
    assert [reason in each for each in chosen.reasons] == ([True] if reason else [])


def test_a_config_is_given_up_before_checkpoints_and_checkpoints_before_the_agents(tmp_path):
    chosen = recommended(tmp_path / "a", {"a.yaml": FROM_0_28, **held_files.run_files("results/a", "0.27.0")})
    assert chosen.trainer.version == "0.27.0"
    assert chosen.given_up[0].startswith("Change a.yaml") and "beta_schedule" in chosen.given_up[0]
    chosen = recommended(tmp_path / "b", CAMERA | held_files.run_files("results/a", "1.1.0"))
    assert (chosen.trainer.version, chosen.run) == ("0.26.0", None)
    assert chosen.given_up[0].startswith("Give up the checkpoints of results/a")


def test_a_fault_that_cannot_be_avoided_is_named_only_where_it_strikes(tmp_path):
    files = {"a.yaml": config("threaded: true"), **held_files.run_files("results/a", "1.1.0")}
    assert recommended(tmp_path, files).faults == []
    [fault] = recommended(tmp_path, files, Machine("linux-x86_64", Gpu("RTX", 8, 9))).faults
    assert "threaded: false" in fault


def test_it_ends_with_the_commands_for_this_project_and_upgrade_agrees(identified, tmp_path, monkeypatch):
    monkeypatch.setenv("COMPAT_HARNESS_CACHE", str(tmp_path / "cache"))
    files = {"config/my dog.yaml": config(), **held_files.run_files("results/run1", "0.29.0")}
    root = holdings.project(tmp_path / "game", "2.0.1", files)
    found = identified(root)
    install, start, resume = (platforms.current().split(line.rpartition(": ")[2]) for line in found.next[-3:])
    assert install == ["compat-harness", "env", "0.29.0", "mlagents-0.29.0"]
    assert start[0].endswith(str(platforms.current().program(Path("mlagents-0.29.0"), "mlagents-learn")))
    assert f"In {root}," in found.next[-2]
    assert start[1:] == [f"config{os.sep}my dog.yaml", "--run-id=run2"]
    assert resume[1:] == [f"config{os.sep}my dog.yaml", "--run-id=run1", "--resume"]
    assert found.notes == []
    assert upgrade(root, "2.0.2", None, None, Progress()).trainer == "0.29.0"


@pytest.mark.skipif(platforms.current().machine != "linux-x86_64", reason="Elsewhere PyPI's torch has no CUDA.")
@pytest.mark.parametrize(
    ("says", "visible", "is_told"),
    [("RTX 5090, 12.0", "0", True), ("RTX 5090, 12.0", "-1", False), ("RTX 4090, 8.9", "0", False), ("?", "0", False)],
)
def test_a_gpu_that_the_trainers_torch_is_too_old_for(identified, tmp_path, monkeypatch, says, visible, is_told):
    (tmp_path / "nvidia-smi").write_text(f"#!/bin/sh\necho '{says}'\n")
    (tmp_path / "nvidia-smi").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", visible)
    notes = identified(holdings.project(tmp_path / "game", "4.0.3", unity="6000.0.1f1")).notes
    assert any("too old for this machine's RTX" in note and "torch 2.8" in note for note in notes) == is_told


@pytest.mark.parametrize(
    ("package", "editor", "words"),
    [("4.0.0", "2022.3.1f1", "needs Unity 6000.0"), ("3.0.0", "6000.5.1f1", "GetInstanceID")],
)
def test_a_package_that_does_not_compile_there_fails(identified, tmp_path, monkeypatch, package, editor, words):
    monkeypatch.setenv("COMPAT_HARNESS_CACHE", str(tmp_path / "cache"))
    found = identified(holdings.project(tmp_path / "a", package, unity=editor))
    assert found.status is Exit.INCOMPATIBLE and words in found.problem.message
    assert found.next[0] == found.problem.fix and "mlagents-learn" not in found.next[-1]
    findings = upgrade(
        holdings.project(tmp_path / "b", "1.0.8", unity=editor), package, None, None, Progress()
    ).findings
    assert [words in each.message for each in findings if each.level == "break"] == [True]
