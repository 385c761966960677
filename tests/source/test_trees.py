"""Folders as trees."""

import tracemalloc

import pytest

from compat_harness.errors import SetupError
from compat_harness.source import places, trees
from compat_harness.source.repository import Repository
from compat_harness.source.trees import FolderTree
from tests.support.repository import commit, git, write


def test_a_mounted_folder_shows_only_at_its_place(tmp_path):
    write(tmp_path, {"sdk/Scripts/A.cs": "a", "outside.cs": "b"})
    tree = FolderTree(tmp_path / "sdk", "sdk", "Project/Assets")

    for place in ("", "Project", "Project/Assets", "Project/Assets/Scripts/A.cs"):
        assert tree.paths(place) == ["Project/Assets/Scripts/A.cs"]
    assert tree.paths("Scripts", "Proj", "Project/Assets2") == []
    assert (tree.read("Project/Assets/Scripts/A.cs"), tree.read("Scripts/A.cs")) == (b"a", None)


def test_memory_does_not_follow_the_size_of_a_file(tmp_path, monkeypatch):
    monkeypatch.setattr(trees, "MAX_READ_BYTES", 8 << 20)
    write(tmp_path, {"source/Project/Assets/film.mp4": bytes(16 << 20)})
    tree = FolderTree(tmp_path / "source", "here")

    tracemalloc.start()
    tree.digest("Project")
    tree.export(["Project"], tmp_path / "copy")
    with pytest.raises(SetupError, match=r"film\.mp4 is larger than the limit"):
        tree.read("Project/Assets/film.mp4")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()

    assert peak < 4 << 20
    assert (tmp_path / "copy/Project/Assets/film.mp4").stat().st_size == 16 << 20


def test_what_no_build_reads_is_neither_hashed_nor_copied(tmp_path):
    write(tmp_path, {"source/Project/Assets/A.cs": "a"})
    tree = FolderTree(tmp_path / "source", "here")
    before = tree.digest(*places.CSHARP_FOLDERS)
    write(tmp_path, {"source/Project/Recordings/film.mp4": "b"})
    tree.export(places.CSHARP_FOLDERS, tmp_path / "copy")

    assert tree.digest(*places.CSHARP_FOLDERS) == before
    assert FolderTree(tmp_path / "copy", "copy").paths("") == ["Project/Assets/A.cs"]


@pytest.mark.parametrize("in_git", [False, True])
def test_links_to_folders_are_named_and_never_followed(tmp_path, in_git):
    root = tmp_path / "source"
    write(tmp_path, {"source/Project/Assets/A.cs": "a", "elsewhere/Runtime/B.cs": "b"})
    (root / "Project/Assets/loop").symlink_to(root, target_is_directory=True)
    (root / places.PACKAGE).symlink_to(tmp_path / "elsewhere", target_is_directory=True)
    tree = FolderTree(root, "here")
    if in_git:
        git(root, "init", "--quiet")
        commit(root, "Start")
        tree = Repository(root).working_tree

    assert tree.paths("Project", *places.CSHARP_ROOTS) == ["Project/Assets/A.cs"]
    assert tree.folder_links("Project", *places.CSHARP_ROOTS) == ["Project/Assets/loop", places.PACKAGE]
