"""Finds the inference library that a package runs its models on: Barracuda, Sentis or Inference Engine."""

from dataclasses import dataclass, replace
from pathlib import Path

from compat_harness.compatibility import operators
from compat_harness.compatibility.catalog import PackageRelease
from compat_harness.compatibility.versions import numbers
from compat_harness.errors import SetupError
from compat_harness.packages import archives, lookup, registry
from compat_harness.packages.package import Package
from compat_harness.packages.unity_project import ProjectFolder, path_in
from compat_harness.source import manifests, places
from compat_harness.source.trees import FolderTree, Tree
from compat_harness.system.progress import Progress

_TERMS = "the Unity Terms of Service (https://unity.com/legal)"
# What each library's LICENSE.md puts it under.
_LICENCES = {
    "com.unity.barracuda": "the Unity Companion License (https://unity.com/legal/licenses/unity-companion-license)",
    "com.unity.sentis": _TERMS,
    "com.unity.ai.inference": _TERMS,
}


@dataclass(frozen=True)
class Library:
    # The package's row, with the version of this copy.
    release: PackageRelease
    # Its files lie where those of ML-Agents' package would, so that one reader serves both.
    tree: Tree

    @property
    def label(self) -> str:
        return operators.library_of(self.release)

    @property
    def identity(self) -> str:
        return self.tree.digest(places.PACKAGE)


def on_this_machine(package: Package) -> Library | None:
    """From the project, Unity's caches or ours. Nothing is downloaded."""
    name, reference = _asked_for(package)
    tree = _in_the_project(package.project, name, reference) if package.project else None
    if tree is None and numbers(reference):
        tree = next(map(_tree, lookup.in_unitys_caches(name, reference)), None)
    if tree is None and registry.is_downloaded(reference, name):
        tree = registry.package(reference, Progress(), name)
    return _library(package, tree) if tree else None


def obtained(package: Package, progress: Progress, *, may_download: bool) -> Library:
    """`may_download` is for a user who has asked for inference."""
    if found := on_this_machine(package):
        return found
    name, reference = _asked_for(package)
    if not numbers(reference):
        raise SetupError(
            f"The project takes {name} from {reference}, and no copy of that is on this machine.",
            fix="Open the project in Unity once, which fetches it.",
        )
    if not may_download:
        raise SetupError(f"{wanted_by(package)} is not on this machine.", fix="Give --check=infer, which downloads it.")
    progress.note(f"Downloading {wanted_by(package)}. Your use of it is under {_LICENCES[name]}.")
    try:
        return _library(package, registry.package(reference, progress, name))
    except SetupError as error:
        raise SetupError(
            f"Inference needs {wanted_by(package)}. {error.message}",
            fix=f"Run in a project that Unity has opened, which holds a copy, or set {registry.VARIABLE}.",
        ) from error


def wanted_by(package: Package) -> str:
    """Such as `Barracuda 2.0.0`."""
    return operators.library_of(replace(package.as_declared, inference_version_known=True))


def _library(package: Package, tree: Tree) -> Library:
    version = manifests.version_of(tree)
    if version and numbers(version):
        return Library(replace(package.as_declared, inference_version=version, inference_version_known=True), tree)
    return Library(package.as_declared, tree)


def _asked_for(package: Package) -> tuple[str, str]:
    """The library's name, with a version or the manifest's path or address for it."""
    name = package.as_declared.inference_package
    entry = manifests.text_at(package.project.dependencies, name) if package.project else None
    return name, entry if entry and not numbers(entry) else package.as_declared.inference_version


def _in_the_project(project: ProjectFolder, name: str, reference: str) -> Tree | None:
    """In Unity's own order: an embedded copy, then the manifest's."""
    if embedded := _copies(sorted(project.root.glob("Packages/*")), name):
        return embedded[0]
    if path := path_in(reference):
        found = project.package_at(path)
        if found is None:
            return None
        return archives.package_in(found) if found.is_file() else _tree(found)
    cached = _copies(project.cached(name), name)
    if numbers(reference):
        return next((tree for tree in cached if manifests.version_of(tree) == reference), None)
    return cached[0] if len(cached) == 1 else None


def _copies(folders: list[Path], name: str) -> list[Tree]:
    held = (folder for folder in folders if (folder / "package.json").is_file())
    return [_tree(folder) for folder in held if manifests.read(folder / "package.json").get("name") == name]


def _tree(folder: Path) -> Tree:
    return FolderTree(folder, folder.name, places.PACKAGE)
