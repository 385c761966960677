"""Finds the ML-Agents package that Unity would use for a project. `projects/` reads the rest of the project."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from compat_harness.compatibility import catalog
from compat_harness.compatibility.versions import numbers, resolved
from compat_harness.errors import SetupError
from compat_harness.packages import archives
from compat_harness.source import manifests, places
from compat_harness.source.manifests import VERSION_FILE
from compat_harness.source.trees import FolderTree, Tree, is_hidden
from compat_harness.system.text import listed

MANIFEST = "Packages/manifest.json"
LOCK_FILE = "Packages/packages-lock.json"
PACKAGE_CACHE = "Library/PackageCache"
# Before 0.14 there was no package, and people copied this folder into their project.
COPIED_SDK = "Assets/ML-Agents"
SCENE_SUFFIXES = (".unity", ".prefab")


class SeveralProjects(SetupError):
    """A folder holds more than one Unity project."""


@dataclass(frozen=True)
class HeldPackage:
    """A user's copy of the package. Its version, its files or both may be unknown."""

    origin: str  # Completes "The package comes from ...".
    version: str | None = None
    tree: Tree | None = None
    notes: tuple[str, ...] = ()
    # Whether its files are those that the registry has. Unity undoes any change to them.
    is_published: bool = False

    @classmethod
    def at(cls, path: Path, origin: str) -> "HeldPackage":
        """A package's folder or `.tgz`."""
        tree = archives.package_in(path) if path.is_file() else FolderTree(path, origin, places.PACKAGE)
        return cls(origin, manifests.version_of(tree), tree)


def path_in(reference: str) -> str | None:
    """The path that a manifest's entry gives. None for a version or a git address."""
    if not reference.startswith("file:") or re.search(r"\.git($|[?#])", reference):
        return None
    path = reference.removeprefix("file:").replace("\\", "/")
    return re.sub(r"^//(/(?=[A-Za-z]:))?", "", unquote(path)) if path.startswith("//") else path


def is_a_part(path: Path) -> bool:
    """Whether a file of this name stands for the project that it lies in."""
    return path.suffix.lower() in SCENE_SUFFIXES or path.name in (Path(MANIFEST).name, Path(LOCK_FILE).name)


class ProjectFolder:
    """Where a Unity project is, and which Editor and packages it asks for."""

    def __init__(self, root: Path, named: Path | None = None) -> None:
        self.root = root
        # The path by which it was found: the root, a folder above it, or something in it.
        self.named = named or root

    @classmethod
    def at(cls, folder: Path) -> "ProjectFolder | None":
        is_project = any(os.path.isfile(folder / file) for file in (MANIFEST, VERSION_FILE))  # noqa: PTH113 (never raises)
        return cls(folder) if is_project else None

    @classmethod
    def find(cls, path: Path) -> "ProjectFolder | None":
        """The project that a path means: itself, the one up to two folders below it, or the one that it lies in."""
        path = path.absolute()
        if own := cls.at(path):
            return own
        for pattern in ("*", "*/*") if path.is_dir() else ():
            below = [found for found in map(cls.at, sorted(path.glob(pattern))) if found and found._is_meant_by(path)]
            below = [found for found in below if found._may_use_the_package] or below
            if len(below) > 1:
                names = listed(found.root.relative_to(path).as_posix() for found in below)
                raise SeveralProjects(f"{path} holds several Unity projects: {names}.", fix="Name one of them.")
            if below:
                return cls(below[0].root, path)
        above = Path(os.path.normpath(path)).parents
        return next((cls(folder, path) for folder in above if cls.at(folder)), None) if path.exists() else None

    def _is_meant_by(self, top: Path) -> bool:
        """A copy of the ML-Agents repository has projects of its own."""
        is_an_example = self.root.parent != top and (self.root.parent / places.ENVS_DISTRIBUTION).is_dir()
        return not is_an_example and not is_hidden(self.root.relative_to(top).as_posix())

    @property
    def _may_use_the_package(self) -> bool:
        try:
            return self.package is not None
        except (OSError, SetupError):
            return True

    @property
    def named_scene(self) -> Path | None:
        """The scene or prefab by which it was found."""
        return self.named if self.named.suffix.lower() in SCENE_SUFFIXES and self.named.is_file() else None

    @cached_property
    def tree(self) -> FolderTree:
        """The project's own files, with `Assets` at the top."""
        return FolderTree(self.root, self.root.resolve().name)

    @cached_property
    def unity_version(self) -> str | None:
        return manifests.editor_version(self.tree)

    @cached_property
    def dependencies(self) -> dict[str, Any]:
        """What the manifest asks for, by package name."""
        return manifests.table_at(manifests.read(self.root / MANIFEST), "dependencies")

    @cached_property
    def locked(self) -> dict[str, Any]:
        """What Unity last resolved, by package name."""
        return manifests.table_at(manifests.read(self.root / LOCK_FILE), "dependencies")

    @cached_property
    def package(self) -> HeldPackage | None:
        """In Unity's own order: an embedded package, then the manifest's, then one that another package brings in."""
        if embedded := self._copies(self.root.glob("Packages/*")):
            return embedded[0]
        asked = manifests.text_at(self.dependencies, places.PACKAGE)
        locked = manifests.text_at(self.locked, places.PACKAGE, "version")
        if reference := resolved(asked, locked):
            found = self._named(reference, MANIFEST if reference == asked else LOCK_FILE)
            if asked and locked and locked != asked:
                used = "The manifest's is used." if reference == asked else "Unity keeps the higher."
                note = f"{LOCK_FILE} has {locked}, and the manifest asks for {asked}. {used}"
                return replace(found, notes=(*found.notes, note))
            return found
        if copied := self._copies(self.root.glob("Assets/*")):
            return copied[0]
        if (self.root / COPIED_SDK / "Scripts/Academy.cs").is_file():
            tree = FolderTree(self.root / COPIED_SDK, COPIED_SDK, f"UnitySDK/{COPIED_SDK}")
            return HeldPackage(COPIED_SDK, None, tree)
        return None

    def required_package(self) -> HeldPackage:
        if self.package is None:
            raise SetupError(
                f"The Unity project at {self.root} does not use {places.PACKAGE}.",
                fix="Add ML Agents in Unity's Package Manager.",
            )
        return self.package

    def cached(self, name: str) -> list[Path]:
        """Unity's downloads of a package. By the Editor, a folder's name ends in a version, a hash or neither."""
        folders = self.root.glob(f"{PACKAGE_CACHE}/*")
        return sorted(folder for folder in folders if folder.name.partition("@")[0] == name and folder.is_dir())

    def _named(self, reference: str, file: str) -> HeldPackage:
        cached = self._copies(self.cached(places.PACKAGE))
        if numbers(reference):
            tree = next((copy.tree for copy in cached if copy.version == reference), None)
            return HeldPackage(file, reference, tree, is_published=True)
        if path := path_in(reference):
            return self._on_disk(reference, path, file)
        return self._from_git(reference, file, cached)

    def _on_disk(self, reference: str, path: str, file: str) -> HeldPackage:
        if found := self.package_at(path):
            return HeldPackage.at(found, reference)
        return HeldPackage(reference, notes=(f"{file} takes the package from {path}, which is not on this machine.",))

    def package_at(self, path: str) -> Path | None:
        """The folder or `.tgz` at a path from the manifest. Unity takes a relative one from the Packages folder."""
        target = self.root / "Packages" / path
        return target.resolve() if target.is_file() or (target / "package.json").is_file() else None

    def _from_git(self, url: str, file: str, cached: list[HeldPackage]) -> HeldPackage:
        """Unity keeps its checkout in the package cache. One that it resolved for another entry does not count."""
        is_stale = manifests.text_at(self.locked, places.PACKAGE, "version") not in (None, url)
        commit = manifests.text_at(self.locked, places.PACKAGE, "hash") or ""
        of_commit = [copy for copy in cached if commit.startswith(copy.origin.rpartition("@")[2])]
        not_by_version = [copy for copy in cached if not copy.origin.endswith(f"@{copy.version}")]
        if not is_stale and len(found := of_commit or not_by_version) == 1:
            return found[0]
        revision = unquote(url.partition("#")[2])
        if version := catalog.version_of_ref(revision):
            note = f"{file} takes the package from git, and {revision} is taken to mean package {version}."
            return HeldPackage(file, version, notes=(note,))
        return HeldPackage(file, notes=(f"{file} takes the package from git, and Unity has left no copy of it here.",))

    def _copies(self, folders: Iterable[Path]) -> list[HeldPackage]:
        """Those that hold this package. Unity goes by `package.json`, not by the folder's name."""
        ours = [folder for folder in sorted(folders) if places.is_package_folder(folder)]
        return [HeldPackage.at(folder, folder.relative_to(self.root).as_posix()) for folder in ours]
