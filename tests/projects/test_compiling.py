import json

import pytest

from compat_harness.packages import by_name
from compat_harness.packages.package import from_source
from compat_harness.packages.unity_project import ProjectFolder
from compat_harness.projects import compiling
from compat_harness.source.places import PACKAGE
from compat_harness.source.trees import FolderTree

SENTIS = "com.unity.sentis"


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)


def project(root, package, editor, locked=None, asked=None):
    lock = {name: {"version": version} for name, version in {PACKAGE: package, **(locked or {})}.items()}
    files = {
        "ProjectSettings/ProjectVersion.txt": f"m_EditorVersion: {editor}",
        "Packages/manifest.json": json.dumps({"dependencies": {PACKAGE: package, **(asked or {})}}),
        "Packages/packages-lock.json": json.dumps({"dependencies": lock}),
    }
    write(root, files)
    return ProjectFolder(root)


def names(folder, version):
    return [each.name for each in compiling.problems(folder, by_name.published(version, version))]


@pytest.mark.parametrize(
    ("package", "editor", "sentis", "expected"),
    [
        ("4.0.0", "2022.3.10f1", None, ["editor-too-old"]),
        ("4.0.0", "6000.0.1f1", "2.2.0", []),
        ("3.0.0", "6000.1.12f1", "2.2.0", ["sentis-replaced"]),
        ("3.0.0", "6000.1.12f1", "2.1.3", []),
        ("3.0.0-exp.1", "2023.2.1f1", "2.1.0", ["sentis-2-api"]),
        ("3.0.0", "6000.4.9f1", None, []),
        ("2.0.1", "6000.5.0f1", None, ["instance-id-removed"]),
        ("4.0.2", "6000.6.0b1", None, ["instance-id-removed"]),
        ("4.0.3", "6000.5.0f1", None, []),
        ("4.0.0", "unknown", None, []),
    ],
)
def test_a_package_in_an_editor_with_a_library(tmp_path, package, editor, sentis, expected):
    assert names(project(tmp_path, package, editor, {SENTIS: sentis} if sentis else {}), package) == expected


@pytest.mark.parametrize(("locked", "asked"), [("2.2.0", "2.1.3"), ("2.1.3", "2.2.0")])
def test_the_higher_of_the_manifest_and_the_lock_file_counts(tmp_path, locked, asked):
    folder = project(tmp_path, "3.0.0", "6000.0.1f1", {SENTIS: locked}, {SENTIS: asked})
    assert names(folder, "3.0.0") == ["sentis-replaced"]


def test_only_the_manifests_libraries_outlast_a_change_of_package(tmp_path):
    assert names(project(tmp_path / "a", "3.0.0", "6000.0.1f1", {SENTIS: "2.1.0"}), "3.0.0-exp.1") == []
    assert names(project(tmp_path / "b", "2.0.1", "6000.0.1f1", {}, {SENTIS: "2.2.0"}), "3.0.0") == ["sentis-replaced"]


@pytest.mark.parametrize(("call", "count"), [("GetInstanceID", 1), ("GetEntityId", 0)])
def test_a_copy_is_judged_by_its_own_text(tmp_path, call, count):
    files = {
        "package.json": '{"version": "3.0.0", "unity": "6000.0"}',
        "Runtime/Academy.cs": 'class Academy { const string k_ApiVersion = "1.5.0"; }',
        "Runtime/Integrations/Match3/Match3ActuatorComponent.cs": f"class A {{ int Seed() => {call}(); }}",
    }
    write(tmp_path / "copy", files)
    copy = from_source("copy", FolderTree(tmp_path / "copy", "copy", PACKAGE))
    folder = project(tmp_path / "game", "3.0.0", "6000.5.1f1", {SENTIS: "2.2.0"})
    assert len(compiling.problems(folder, copy)) == count
