"""Folders as trees."""

import errno
import os
import tracemalloc
from pathlib import Path

import pytest

from compat_harness.declarations.trainer import TrainerDeclarations
from compat_harness.errors import SetupError, Unreadable
from compat_harness.players.unity.workspace import Workspace
from compat_harness.source import places, trees
from compat_harness.source.repository import Repository
from compat_harness.source.source_files import SourceFiles
from compat_harness.source.trees import FolderTree
from compat_harness.trainers import snapshot
from tests.support.repository import commit, git, write
from tests.support.systems import needs_links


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


@pytest.fixture(params=[pytest.param(kind, marks=needs_links) for kind in ("folder", "working tree", "commit")])
def linked(request, tmp_path):
    """Makes a tree of each kind from files and links, with `elsewhere/Runtime/B.cs` beside it."""

    def make(files, links):
        root = tmp_path / "source"
        write(tmp_path, {"elsewhere/Runtime/B.cs": "b"})
        write(root, files)
        for path, target in links.items():
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).unlink(missing_ok=True)
            (root / path).symlink_to(target)
        if request.param == "folder":
            return FolderTree(root, "here")
        git(root, "init", "--quiet")
        commit(root, "Change")
        repository = Repository(root)
        return repository.at(repository.resolve("HEAD")) if request.param == "commit" else repository.working_tree

    return make


def test_what_is_behind_a_link_is_listed_read_hashed_and_copied(linked, tmp_path):
    links = {"Assets/Shared": "../shared", "Assets/C.cs": "Shared/A.cs", "shared/More": "../more/."}
    tree = linked({"shared/A.cs": "a", "more/M.cs": "m"}, links)
    wanted = {"Assets/C.cs": b"a", "Assets/Shared/A.cs": b"a", "Assets/Shared/More/M.cs": b"m"}
    before = tree.digest("Assets")
    tree.export(["Assets"], tmp_path / "copy")

    assert {path: tree.read(path) for path in tree.paths("Assets")} == wanted
    assert tree.paths("Assets/Shared/More") == ["Assets/Shared/More/M.cs"]
    assert tree.unread("") == {}
    assert {path: (tmp_path / "copy" / path).read_bytes() for path in wanted} == wanted
    assert not any(path.is_symlink() for path in (tmp_path / "copy").rglob("*"))
    assert linked({"more/M.cs": "edited"}, {}).digest("Assets") != before


def test_links_that_lead_round_or_nowhere_are_named_with_their_cause(linked):
    links = {
        "Assets/Up": "..",
        "Assets/One/ToTwo": "../Two",
        "Assets/Two/ToOne": "../One",
        "Assets/Gone": "../gone",
        "Assets/Self": "Self",
    }
    before = linked({"Assets/One/A.cs": "a"}, {}).digest("Assets/Gone")
    tree = linked({}, links)

    assert tree.paths("Assets") == ["Assets/One/A.cs", "Assets/Two/ToOne/A.cs"]
    assert tree.unread("Assets") == {
        "Assets/Gone": "is a link to ../gone, which leads to nothing",
        "Assets/One/ToTwo/ToOne": "is a link to a folder that holds it",
        "Assets/Self": "is a link to Self, which leads to nothing",
        "Assets/Two/ToOne/ToTwo": "is a link to a folder that holds it",
        "Assets/Up": "is a link to a folder that holds it",
    }
    assert list(tree.unread("Assets/Gone/Runtime", "Other")) == ["Assets/Gone"]
    assert tree.digest("Assets/Gone") != before


@pytest.mark.parametrize("absolute", [False, True])
def test_a_link_out_of_the_tree_is_followed_on_disk_and_unread_in_a_commit(linked, tmp_path, absolute):
    tree = linked({"A.cs": "a"}, {"Package": tmp_path / "elsewhere" if absolute else "../elsewhere"})

    if isinstance(tree, FolderTree):
        assert (tree.paths("Package/Runtime"), tree.unread("")) == (["Package/Runtime/B.cs"], {})
    else:
        assert tree.paths("") == ["A.cs"]
        with pytest.raises(SetupError, match=r"Package is a link to .*elsewhere, which is outside the repository"):
            tree.require_read("Package/Runtime")


def test_a_build_or_a_comparison_stops_at_what_is_unread_unless_it_is_hidden(linked, tmp_path):
    tree = linked({"Project/Assets/A.cs": "a"}, {"Project/Assets/.#A.cs": "someone@machine"})
    Workspace(tree, "Project", tmp_path).write(tmp_path / "build")
    assert SourceFiles(tree).csharp_files("Project") == ["Project/Assets/A.cs"]

    tree = linked({}, {"Project/Assets/Gone": "gone"})

    with pytest.raises(SetupError, match="Project/Assets/Gone is a link to gone"):
        Workspace(tree, "Project", tmp_path).write(tmp_path / "build")
    with pytest.raises(Unreadable, match="Project/Assets/Gone is a link to gone"):
        assert SourceFiles(tree).csharp_files("Project") == ["Project/Assets/A.cs"]


def test_a_trainer_is_copied_through_links_and_never_in_part(linked):
    files = {"ml-agents/mlagents/__init__.py": "", "shared/util.py": "u"}
    tree = linked(files, {"ml-agents/mlagents/shared": "../../shared", "ml-agents/results": "gone"})
    assert snapshot.take(tree, TrainerDeclarations(tree)).sources.files["ml-agents/mlagents/shared/util.py"] == b"u"

    tree = linked({}, {"ml-agents/mlagents/plugins": "gone"})

    with pytest.raises(SetupError, match="mlagents/plugins is a link to gone"):
        snapshot.take(tree, TrainerDeclarations(tree))


@pytest.mark.parametrize("in_git", [False, True])
def test_a_folder_or_file_that_may_not_be_opened_is_named(tmp_path, monkeypatch, in_git):
    write(tmp_path, {"Assets/A.cs": "a", "Assets/Secret.cs": "s"})
    tree = FolderTree(tmp_path, "here")
    if in_git:
        git(tmp_path, "init", "--quiet")
        commit(tmp_path, "Start")
        tree = Repository(tmp_path).working_tree
    (tmp_path / "Assets/Closed").mkdir()
    scandir, access = os.scandir, os.access

    def refusing(folder):
        if Path(folder).name == "Closed":
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        return scandir(folder)

    # Permissions do not stop root, who runs the tests in a container.
    monkeypatch.setattr(os, "scandir", refusing)
    monkeypatch.setattr(os, "access", lambda path, mode: Path(path).name != "Secret.cs" and access(path, mode))

    cause = "cannot be read: Permission denied"
    assert tree.unread("Assets") == {"Assets/Closed": cause, "Assets/Secret.cs": cause}
