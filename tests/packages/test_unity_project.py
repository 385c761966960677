"""Which package a Unity project has."""

import pytest

from compat_harness.errors import SetupError, UsageError
from compat_harness.packages import lookup
from compat_harness.packages.unity_project import ProjectFolder
from compat_harness.source import places
from tests.support.holdings import ACADEMY, lock_file, package_files, project
from tests.support.registry import tgz
from tests.support.repository import write

CACHE = f"Library/PackageCache/{places.PACKAGE}"
GIT = "https://example.invalid/ml-agents.git?path=com.unity.ml-agents"
STALE = package_files("1.0.8", f"{CACHE}@1.0.8/")


@pytest.mark.parametrize(
    ("entry", "files", "version", "has_source"),
    [
        ("2.0.1", {}, "2.0.1", False),
        ("2.0.1", STALE, "2.0.1", False),
        ("2.0.1", STALE | package_files("2.0.1", f"{CACHE}@3f9c1e07ab12/"), "2.0.1", True),
        ("2.0.1", package_files("3.0.0", "Packages/My Copy/"), "3.0.0", True),
        ("file:../../my package", package_files("3.0.0", "../my package/"), "3.0.0", True),
        ("file:..\\own.tgz", {"own.tgz": tgz(package_files("3.0.0"))}, "3.0.0", True),
        ("file:C:/Users/someone/com.unity.ml-agents", STALE, None, False),
        (f"{GIT}#release_18", STALE, "2.1.0-exp.1", False),
        (f"{GIT}#main", STALE | package_files("3.0.0", f"{CACHE}@abc123/"), "3.0.0", True),
        (GIT, {}, None, False),
        ("2.0.1", lock_file(version="3.0.0") | package_files("3.0.0", f"{CACHE}@3.0.0/"), "3.0.0", True),
        ("3.0.0-exp.1", lock_file(version="3.0.0"), "3.0.0", False),
        ("2.0.1", lock_file(version=f"{GIT}#release_22"), "2.0.1", False),
        ("3.0.0", package_files("3.0.0", f"{CACHE}/"), "3.0.0", True),
        ("2.0.1", package_files("3.0.0", f"{CACHE}/"), "2.0.1", False),
        (GIT, lock_file(version=GIT, hash="abc") | package_files("3.0.0", f"{CACHE}/"), "3.0.0", True),
        (f"{GIT}#release_22", lock_file(version="2.0.1") | package_files("2.0.1", f"{CACHE}/"), "3.0.0", False),
        (f"{GIT}#release/4.0.0", {}, "4.0.0", False),
        (f"{GIT}#release%2F4.9.0", {}, "4.9.0", False),
        (f"{GIT}#release_21_branch", {}, "3.0.0-exp.1", False),
        (f"{GIT}#release-21-branch", {}, "3.0.0-exp.1", False),
        (f"{GIT}#refs/tags/release_18_docs", {}, "2.1.0-exp.1", False),
        (f"{GIT}#release-0.15.1", {}, "0.15.1-preview", False),
        (f"{GIT}#release_99_branch", {}, None, False),
        (None, lock_file(version="2.0.1", depth=1), "2.0.1", False),
        (None, package_files("1.0.8", "Assets/com.unity.ml-agents/"), "1.0.8", True),
    ],
)
def test_the_package_is_the_one_that_unity_would_use(tmp_path, entry, files, version, has_source):
    held = lookup.at_path(project(tmp_path / "game", entry, files))

    assert (held.version, held.tree is not None) == (version, has_source)
    assert held.version or held.notes
    assert not has_source or version in held.tree.text(ACADEMY)


def test_scripts_from_before_the_package_are_found_where_the_repository_had_them(tmp_path):
    held = lookup.at_path(project(tmp_path, None, {"Assets/ML-Agents/Scripts/Academy.cs": ""}))
    assert held.tree.paths(*places.CSHARP_ROOTS) == ["UnitySDK/Assets/ML-Agents/Scripts/Academy.cs"]


def test_a_lock_file_that_disagrees_is_mentioned(tmp_path):
    held = lookup.at_path(project(tmp_path, "2.0.1", lock_file(version="1.0.8")))
    assert (held.version, "has 1.0.8" in held.notes[0]) == ("2.0.1", True)


def test_a_project_is_found_from_inside_and_a_manifest_may_have_a_bom(tmp_path):
    manifest = '{"dependencies": {"com.unity.ml-agents": "2.0.1"}}'.encode("utf-8-sig")
    project(tmp_path, None, {"Packages/manifest.json": manifest, "Assets/Scripts/A.cs": ""})
    found = ProjectFolder.find(tmp_path / "Assets/Scripts")
    assert (found.unity_version, found.package.version) == ("2020.3.17f1", "2.0.1")


def test_a_path_that_gives_no_package_says_why(tmp_path):
    with pytest.raises(UsageError, match="neither the ML-Agents package nor a Unity project"):
        lookup.at_path(tmp_path)
    with pytest.raises(SetupError, match="does not use"):
        lookup.at_path(project(tmp_path, None))
    write(tmp_path, {"Packages/manifest.json": "<<<<<<< HEAD"})
    with pytest.raises(SetupError, match=r"manifest\.json is not valid JSON"):
        lookup.at_path(tmp_path)
