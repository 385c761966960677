"""What keeps a package from compiling in a project's Editor, or with its libraries."""

from dataclasses import replace

from compat_harness.compatibility import editors
from compat_harness.compatibility.incompatibility import Incompatibility
from compat_harness.compatibility.versions import PackageVersion, numbers, resolved
from compat_harness.packages.package import Package
from compat_harness.packages.unity_project import ProjectFolder
from compat_harness.source import manifests, places


def problems(folder: ProjectFolder, package: Package) -> list[Incompatibility]:
    """`package` is the project's own, or one that would replace it."""
    tree = package.tree
    release = replace(
        package.release,
        version=PackageVersion(package.own_version),
        minimum_unity=package.declared.minimum_unity.value or package.release.minimum_unity,
    )
    return editors.problems(
        release,
        folder.unity_version,
        _libraries(folder, package.own_version),
        lambda path: tree.text(f"{places.PACKAGE}/{path}") if tree else None,
    )


def _libraries(folder: ProjectFolder, version: str) -> dict[str, str]:
    """Unity resolves again for another package, and the lock file then says nothing."""
    locked = {name: manifests.text_at(folder.locked, name, "version") or "" for name in folder.locked}
    locked_for = locked.get(places.PACKAGE, "")
    if not numbers(locked_for) and folder.package:
        locked_for = folder.package.version or version
    asked = {name: manifests.text_at(folder.dependencies, name) or "" for name in folder.dependencies}
    if locked_for != version:
        return asked
    return {name: resolved(asked.get(name), locked.get(name)) or "" for name in locked | asked}
