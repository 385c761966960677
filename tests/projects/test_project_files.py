"""All that Unity would read of a project is read, and the rest is reported."""

import errno
import json
import os
import unicodedata
from pathlib import Path

import pytest

from compat_harness.compatibility.features import Feature
from compat_harness.errors import Exit
from compat_harness.jobs.upgrade import upgrade
from compat_harness.packages.unity_project import LOCK_FILE, MANIFEST, ProjectFolder
from compat_harness.projects import behaviors
from compat_harness.projects.project import Project
from compat_harness.source import places
from compat_harness.system.progress import Progress
from tests.formats.models.test_models import barracuda
from tests.formats.scenes import unity
from tests.jobs.upgrade import packages
from tests.support import holdings, registry
from tests.support.repository import write
from tests.support.systems import needs_links
from tests.support.trainer_configs import FLAT

DOG = "using Unity.MLAgents;\nclass Dog : Agent {\n  public override void OnActionReceived(float[] a) {}\n}"
POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12\n"
THEIRS = {
    "package.json": '{"name": "my.dogs", "author": "José"}'.encode("cp1252"),
    "Dog.cs": DOG,
    "Dog.nn": barracuda(memory_size=8),
    "dog.yaml": FLAT,
    "Yard.unity": unity.HEADER + unity.agent(),
}


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.setenv("COMPAT_HARNESS_CACHE", str(tmp_path / "cache"))
    write(tmp_path / "old", packages.files("1.0.8", "1.0.0"))
    write(tmp_path / "new", packages.files("2.0.1"))
    return holdings.project(tmp_path / "repo/game", "1.0.8", {"Assets/Empty.cs": ""})


def troubles(root):
    answer = upgrade(root, str(root / "../../new"), str(root / "../../old"), None, Progress())
    found = [each for each in answer.findings if each.level == "break" or each.kind == "unread"]
    return answer.status, sorted(each.where for each in found)


def project(root):
    return Project(ProjectFolder(root))


def depend(root, reference):
    write(root, {MANIFEST: json.dumps({"dependencies": {places.PACKAGE: "1.0.8", "my.dogs": reference}})})


def from_git(root):
    depend(root, "https://example.invalid/dogs.git")
    write(root, {LOCK_FILE: json.dumps({"dependencies": {"my.dogs": {"dependencies": {places.PACKAGE: "1.0.8"}}}})})


def assert_all_read_at(root, place):
    assert troubles(root) == (Exit.INCOMPATIBLE, [f"{place}/{name}" for name in ("Dog.cs:3", "Dog.nn", "dog.yaml")])
    scenes = project(root).scenes
    assert (list(scenes.behaviors.values()), scenes.is_complete) == ([[f"{place}/Yard.unity"]], True)


def assert_unread(root, place):
    assert troubles(root) == (Exit.UNTESTED, [place])
    assert project(root).usage.unread


@pytest.mark.parametrize("place", ["Assets", "Assets/Dogs", "Packages/my.dogs"])
@needs_links
def test_behind_a_link(root, place):
    write(root.parent / "dogs", THEIRS)
    (root / "Assets/Empty.cs").unlink()
    if place == "Assets":
        (root / place).rmdir()
    (root / place).symlink_to(root.parent / "dogs")
    assert_all_read_at(root, place)


@pytest.mark.parametrize("path", ["../../dogs", "../Local/dogs", "my.dogs", "../Assets/Dogs~", "../.."])
def test_in_a_package_of_their_own_and_only_once(root, path):
    write((root / "Packages" / path).resolve(), THEIRS)
    depend(root, f"file:{path}")
    assert_all_read_at(root, "Packages/my.dogs")


def test_in_a_tgz_of_their_own(root):
    write(root, {"dogs.tgz": registry.tgz(THEIRS)})
    depend(root, "file:../dogs.tgz")
    assert_all_read_at(root, "Packages/my.dogs")


@pytest.mark.parametrize("folder", ["my.dogs@0123abc", "my.dogs"])
def test_in_a_git_package_that_depends_on_ml_agents(root, folder):
    from_git(root)
    assert_unread(root, "Packages/my.dogs")
    write(root / "Library/PackageCache" / folder, THEIRS)
    assert_all_read_at(root, "Packages/my.dogs")


def test_an_embedded_package_stands_in_for_one_that_is_absent(root):
    depend(root, "file:../../gone")
    write(root / "Packages/Dogs", THEIRS)
    assert_all_read_at(root, "Packages/Dogs")


@pytest.mark.parametrize("mark", ["pyvenv.cfg", "conda-meta/history", "globalgamemanagers", "ml-agents-envs/a"])
def test_in_assets_whatever_else_the_folder_holds(root, mark):
    write(root / "Assets/Scripts", THEIRS | {mark: "", "lib/site-packages/onnx/test.onnx": b"\1"})
    assert_all_read_at(root, "Assets/Scripts")


@pytest.mark.parametrize("place", ["venv", "training/venv"])
@needs_links
def test_an_environment_holds_their_configs_among_those_of_its_libraries(root, place):
    write(root / place, {"pyvenv.cfg": "", "dog.yaml": FLAT, "lib/site-packages/a.yaml": FLAT, "bin/pip": ""})
    (root / place / "bin/python").symlink_to("gone")
    assert troubles(root) == (Exit.INCOMPATIBLE, [f"{place}/dog.yaml"])


@pytest.mark.parametrize(
    ("place", "target"),
    [
        ("Assets/My.Dogs", "gone"),
        ("Assets/Dog.cs", "gone"),
        ("Assets/Self", "Self"),
        ("Assets/Up", "../.."),
        ("Packages/my.dogs", "gone"),
        ("config", "gone"),
    ],
)
@needs_links
def test_a_link_that_leads_nowhere_or_in_a_circle_is_unread(root, place, target):
    (root / place).symlink_to(target)
    assert_unread(root, place)


@needs_links
def test_a_lost_link_that_cannot_matter_is_passed_over(root):
    write(root, {"Assets/Fur.png.meta": "guid: 1\nTextureImporter:"})
    for place in ("Assets/Fur.png", "Assets/.#Dog.cs", "debug.log"):
        (root / place).symlink_to("gone")
    assert troubles(root) == (Exit.OK, [])


@pytest.mark.parametrize("path", ["../../gone", "../cut.tgz"])
def test_a_package_that_cannot_be_had_is_unread(root, path):
    write(root, {"cut.tgz": registry.tgz(THEIRS)[:50]})
    depend(root, f"file:{path}")
    assert_unread(root, "Packages/my.dogs")
    scenes = project(root).scenes
    assert not scenes.is_complete
    assert "Packages/my.dogs was not read" in scenes.notes[0]


@pytest.mark.parametrize("place", ["Assets/Dog.cs", "Assets/Dog.onnx", "config/dog.yaml"])
def test_a_git_lfs_pointer_is_unread(root, place):
    write(root, {place: POINTER})
    assert_unread(root, place)


def test_a_script_that_is_not_text_is_unread(root):
    write(root, {"Assets/Dog.cs": DOG.encode("utf-16")[:-1]})
    assert troubles(root) == (Exit.UNTESTED, ["Assets/Dog.cs"])


def test_a_submodule_that_is_not_checked_out_is_unread(root):
    write(root.parent, {".gitmodules": '[submodule "dogs"]\n\tpath = game/Assets/Dogs\n'})
    (root / "Assets/Dogs").mkdir()
    assert_unread(root, "Assets/Dogs")
    write(root / "Assets/Dogs", THEIRS)
    assert_all_read_at(root, "Assets/Dogs")


@pytest.mark.parametrize("place", ["Assets/Dogs", "Assets/Dogs/Dog.cs", "Assets/Dogs/Dog.nn", "Assets/Dogs/a.yaml"])
def test_what_may_not_be_opened_is_unread(root, monkeypatch, place):
    """A mode would not stop root, so the calls themselves refuse."""
    write(root, {place if Path(place).suffix else f"{place}/Dog.cs": DOG})

    def refusing(call):
        def refuse(path, *rest, **options):
            if path == root / place:
                raise PermissionError(errno.EACCES, "Permission denied", str(path))
            return call(path, *rest, **options)

        return refuse

    monkeypatch.setattr(os, "scandir", refusing(os.scandir))
    monkeypatch.setattr(Path, "open", refusing(Path.open))
    assert_unread(root, place)


def test_a_camera_in_a_package_of_their_own_counts(root):
    write(root.parent / "dogs", {"package.json": "{}"} | holdings.scene_with_camera(compression=0))
    depend(root, "file:../../dogs")
    assert Feature.RAW_IMAGES in project(root).usage.used


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize("stored", ['"Assets/A\\xF1o uno.unity"', '"Assets/An\\u0303o\n      uno.unity"'])
def test_a_build_scene_is_found_however_its_name_is_stored(root, monkeypatch, form, stored):
    monkeypatch.setattr(behaviors, "MAX_OTHER_BYTES", 0)
    settings = f"--- !u!1045 &1\nEditorBuildSettings:\n  m_Scenes:\n  - enabled: 1\n    path: {stored}\n"
    scene = unicodedata.normalize(form, "Assets/Año uno.unity")
    write(root, {"ProjectSettings/EditorBuildSettings.asset": unity.HEADER + settings, scene: THEIRS["Yard.unity"]})
    assert list(project(root).scenes.behaviors.values()) == [[scene]]


@pytest.mark.parametrize("encoding", ["utf-16", "shift_jis"])
def test_upgrade_and_the_scene_reader_both_read_a_script_as_it_was_saved(root, encoding):
    script = DOG.replace("{}", '{ Log("表"); }')
    files = {
        "Assets/Dog.cs": script.encode(encoding),
        "Assets/Dog.cs.meta": f"guid: {unity.guid('Dog.cs')}",
        "Assets/Yard.unity": unity.HEADER + unity.agent(agent_script="Dog.cs"),
    }
    write(root, files)
    assert troubles(root) == (Exit.INCOMPATIBLE, ["Assets/Dog.cs:3"])
    scenes = project(root).scenes
    assert ([behavior.name for behavior in scenes.behaviors], scenes.notes) == (["Dog"], [])


def test_a_script_is_read_once_for_all_scenes_and_for_usage(root, monkeypatch):
    scene = unity.HEADER + unity.agent(agent_script="Dog.cs")
    files = {
        "Dog.cs": DOG + "// ISensor",
        "Dog.cs.meta": f"guid: {unity.guid('Dog.cs')}",
        "A.unity": scene,
        "B.unity": scene,
    }
    write(root / "Assets", files)
    opened, real_open = [], Path.open
    monkeypatch.setattr(
        Path, "open", lambda path, *rest, **options: opened.append(path.name) or real_open(path, *rest, **options)
    )
    found = project(root)
    assert not found.usage.unread
    assert list(found.scenes.behaviors.values()) == [["Assets/A.unity", "Assets/B.unity"]]
    assert opened.count("Dog.cs") == 1
