"""The extensions package, which comes from the project or from the tags of a repository."""

import json

import pytest

from compat_harness.errors import Exit
from compat_harness.source.places import EXTENSIONS, PACKAGE
from compat_harness.source.repository import Repository
from tests.formats.scenes import unity
from tests.jobs.upgrade.patching import Patcher, git_apply, script
from tests.support import holdings
from tests.support.repository import git, write

ADDRESS = f"git+https://github.com/Unity-Technologies/ml-agents.git?path={EXTENSIONS}"
OLD = {
    "Runtime/Body.cs": "namespace Unity.MLAgents.Extensions { public class Body { public int size, Joints; } }",
    "Runtime/Grid.cs": "namespace Unity.MLAgents.Extensions { public class Grid : MonoBehaviour {} }",
    "Runtime/Grid.cs.meta": f"guid: {unity.guid('Grid.cs')}\n",
}
NEW = {"Runtime/Body.cs": "namespace Unity.MLAgents.Extensions { public class Body { public int Size; } }"}
DOG = "using Unity.MLAgents.Extensions;\nclass Dog { Body body;\nint A => body.size;\nint B => body.Joints; }"


@pytest.fixture(scope="module")
def patcher(tmp_path_factory):
    return Patcher(tmp_path_factory.mktemp("packages"))


def under(folder, files):
    return {f"{folder}/{path}": content for path, content in files.items()}


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    root = tmp_path_factory.mktemp("upstream")
    git(root, "init", "-q")
    write(root, holdings.package_files("1.9.1-preview", f"{PACKAGE}/"))
    for tag, files in (("release_16", OLD), ("release_17", NEW)):
        git(root, "rm", "-rq", "--ignore-unmatch", EXTENSIONS)
        write(root, under(EXTENSIONS, files))
        git(root, "add", ".")
        git(root, "commit", "-qm", tag)
        git(root, "tag", tag)
    return Repository(root)


def project(root, entry, files):
    manifest = json.dumps({"dependencies": {PACKAGE: "1.9.1-preview"} | ({EXTENSIONS: entry} if entry else {})})
    return holdings.project(root, None, {"Packages/manifest.json": manifest} | files, unity="6000.0.1f1")


@pytest.mark.parametrize(
    ("entry", "own"),
    [
        (f"{ADDRESS}#release_16", {}),
        ("file:C:/elsewhere", {}),
        ("file:../Copy", under("Copy", OLD | {"package.json": "{}"})),
        (None, under(f"Packages/{EXTENSIONS}", OLD)),
        ("https://example.test/fork.git", under(f"Library/PackageCache/{EXTENSIONS}", OLD)),
    ],
    ids=["from git", "not on this machine", "a folder", "embedded", "in Unity's cache, with no suffix"],
)
def test_they_are_compared_and_patched(patcher, repository, tmp_path, entry, own):
    scene = {"Assets/A.unity": unity.HEADER + unity.script(14, 10, "Grid")}
    answer = patcher.answer(project(tmp_path, entry, script("Dog", DOG) | scene | own), repository=repository)
    breaks = {each.where: each.patched for each in answer.findings if each.level == "break"}
    assert breaks == {"Assets/Dog.cs:3": True, "Assets/Dog.cs:4": False, "Assets/A.unity": False}
    (replacing,) = (each for each in answer.findings if each.kind == "extensions")
    assert "release_17" in replacing.fix
    git_apply(tmp_path, answer.patch)
    assert "body.Size" in (tmp_path / "Assets/Dog.cs").read_text()
    is_moved = f'"{ADDRESS}#release_17"' in (tmp_path / "Packages/manifest.json").read_text()
    assert replacing.patched == is_moved == str(entry).startswith("git")
    again = patcher.answer(tmp_path, repository=repository).findings
    assert {each.where for each in again if each.level == "break"} == {"Assets/Dog.cs:4", "Assets/A.unity"}


def test_without_their_source_they_are_unread(patcher, tmp_path):
    answer = patcher.answer(project(tmp_path, f"{ADDRESS}#release_16", script("Dog", DOG)))
    assert answer.status == Exit.UNTESTED
    assert any(each.message.startswith("The extensions package was unread") for each in answer.findings)


def test_package_4_has_them_in_it(patcher, repository, tmp_path):
    answer = patcher.answer(project(tmp_path, f"{ADDRESS}#release_16", {}), to="4.0.0", repository=repository)
    assert [each.level for each in answer.findings if each.kind == "extensions"] == ["break"]
