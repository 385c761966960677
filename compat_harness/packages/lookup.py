"""Finds a C# package wherever it is kept. Every tree is laid out like the ML-Agents repository."""

import os
from collections.abc import Iterable
from pathlib import Path

from compat_harness.compatibility import catalog
from compat_harness.compatibility.versions import precedence
from compat_harness.errors import SetupError, UsageError
from compat_harness.packages import registry, upstream
from compat_harness.packages.unity_project import HeldPackage, ProjectFolder, is_a_part
from compat_harness.source import manifests, places
from compat_harness.source.repository import Repository
from compat_harness.source.revisions import published_commit, tagged_commit
from compat_harness.source.trees import FolderTree, Tree
from compat_harness.system.progress import Progress

# Where Editors before 2023.2 keep every package that they have downloaded, on Linux, macOS and Windows.
_UNITY_CACHES = ("~/.config/unity3d/cache", "~/Library/Unity/cache", "~/AppData/Local/Unity/cache")


def project_at(path: Path) -> ProjectFolder | None:
    """None for a package or a copy of the ML-Agents repository, wherever that lies."""
    if path.is_file():
        return ProjectFolder.find(path) if is_a_part(path) else None
    if places.is_package_folder(path):
        return None
    return ProjectFolder.at(path) if _is_a_repository(path) else ProjectFolder.find(path)


def at_path(path: Path) -> HeldPackage:
    """A package's folder or `.tgz`, a copy of the ML-Agents repository, or a Unity project that has the package."""
    fix = "Give a package folder, which holds package.json, or its .tgz, or a Unity project."
    if not path.exists():
        raise UsageError(f"There is nothing at {path}.", fix=fix)
    if project := project_at(path):
        return project.required_package()
    if path.is_file() or places.is_package_folder(path):
        return HeldPackage.at(path.resolve(), str(path))
    if _is_a_repository(path):
        tree = FolderTree(path.resolve(), str(path))
        return HeldPackage(str(path), manifests.version_of(tree), tree)
    raise UsageError(f"{path} is neither the ML-Agents package nor a Unity project.", fix=fix)


def _is_a_repository(path: Path) -> bool:
    return any((path / root).is_dir() for root in places.CSHARP_ROOTS)


def on_this_machine(name: str, repository: Repository | None) -> Tree | None:
    """A published package, by its version or any name in the catalogue, if it can be had without a download."""
    if repository and (commit := published_commit(repository, name)):
        return repository.at(commit, name)
    version = _version_named(name)
    if registry.is_downloaded(version):
        return registry.package(version, Progress())
    for folder in filter(places.is_package_folder, in_unitys_caches(places.PACKAGE, version)):
        return FolderTree(folder, version, places.PACKAGE)
    release = catalog.find_package(name)
    return upstream.release_at(release, Progress()) if release and upstream.is_downloaded(release) else None


def in_unitys_caches(name: str, version: str) -> list[Path]:
    """The folders in which Unity has unpacked this package, for any project."""
    roots = filter(None, [os.environ.get("UPM_CACHE_ROOT"), *_UNITY_CACHES])
    folders = (Path(root).expanduser() / "packages/packages.unity.com" / f"{name}@{version}" for root in roots)
    return [folder for folder in folders if (folder / "package.json").is_file()]


def published(name: str, repository: Repository | None, progress: Progress) -> Tree:
    """A published package, downloaded if need be: from Unity's registry, or else from its tag upstream."""
    if tree := on_this_machine(name, repository):
        return tree
    release = catalog.find_package(name)
    try:
        return registry.package(_version_named(name), progress)
    except SetupError as not_in_the_registry:
        if release is None or not release.tags:
            raise
        try:
            return upstream.release_at(release, progress)
        except SetupError as error:
            raise SetupError(f"{not_in_the_registry.message} {error.message}", fix=not_in_the_registry.fix) from error


def with_example_project(package: Tree, repository: Repository | None) -> Tree | None:
    """A package alone has no scenes. This adds those of the nearest earlier release whose tag is here."""
    if places.first_present(package, places.PROJECTS):
        return package
    version = manifests.version_of(package)
    if repository is None or repository.package_only or version is None:
        return None
    release = tagged_at_or_before(version)
    if not release or not (commit := tagged_commit(repository, release)):
        return None
    return PackageOver(package, repository.at(commit, release.tag))


def tagged_at_or_before(version: str) -> catalog.PackageRelease | None:
    earlier = [row for row in catalog.tagged_packages() if precedence(row.version) <= precedence(version)]
    return earlier[-1] if earlier else None


def _version_named(name: str) -> str:
    release = catalog.find_package(name)
    return release.version if release else name.strip().lower().removeprefix("v")


class PackageOver(Tree):
    """One tree's package, and everything else from another."""

    def __init__(self, package: Tree, rest: Tree) -> None:
        self._package = package
        self._rest = rest
        self.label = package.label
        self.notes = (*package.notes, f"{package.label} has no example project, so that of {rest.label} was used.")

    def paths(self, *wanted: str) -> list[str]:
        outside = [path for path in self._rest.paths(*wanted) if self._owner(path) is self._rest]
        return sorted([*self._package.paths(*wanted), *outside])

    def unread(self, *wanted: str) -> dict[str, str]:
        outside = {path: cause for path, cause in self._rest.unread(*wanted).items() if self._owner(path) is self._rest}
        return self._package.unread(*wanted) | outside

    def read(self, path: str) -> bytes | None:
        return self._owner(path).read(path)

    def export(self, wanted: Iterable[str], destination: Path) -> None:
        for place in wanted:
            self._owner(place).export([place], destination)

    def digest(self, *wanted: str) -> str:
        outside = [place for place in wanted if self._owner(place) is self._rest]
        return self._package.digest(*wanted)[:32] + self._rest.digest(*outside)[:32]

    def _owner(self, path: str) -> Tree:
        return self._package if path.split("/")[0] == places.PACKAGE else self._rest
