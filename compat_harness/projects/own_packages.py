"""The packages whose scripts may use ML-Agents, and which a project keeps outside its Packages folder."""

from contextlib import suppress
from pathlib import Path

from compat_harness.errors import SetupError
from compat_harness.packages import archives
from compat_harness.packages.unity_project import PACKAGE_CACHE, ProjectFolder, path_in
from compat_harness.source import manifests, places
from compat_harness.source.places import EXTENSIONS
from compat_harness.source.trees import FolderTree

_FIX = "Put the package there, or mend its path in the manifest."


def names(project: ProjectFolder) -> list[str]:
    """Each `file:` package, and each other that the lock file shows to depend on ML-Agents."""
    local = {name for name in project.dependencies if _path_of(project, name)}
    users = {
        name for name in project.locked if places.PACKAGE in manifests.table_at(project.locked, name, "dependencies")
    }
    # Unity prefers an embedded copy to the one that the manifest names.
    return sorted((local | users) - _embedded(project) - {places.PACKAGE, EXTENSIONS})


def tree_of(project: ProjectFolder, name: str) -> FolderTree:
    """Its `root` is the package's folder. The files of a `.tgz` last as long as the tree does."""
    path = _path_of(project, name)
    if path is None:
        return FolderTree(_downloaded(project, name), name)
    try:
        found = project.package_at(path)
        if found is None:
            raise SetupError(f"The manifest takes it from {path}, which is not on this machine.")
        return archives.package_in(found) if found.is_file() else FolderTree(found, name)
    except OSError as error:
        raise SetupError(f"{path} cannot be read: {error.strerror}.", fix="Make it readable.") from error
    except SetupError as error:
        raise SetupError(error.message, fix=_FIX) from error


def _path_of(project: ProjectFolder, name: str) -> str | None:
    return path_in(manifests.text_at(project.dependencies, name) or "")


def _embedded(project: ProjectFolder) -> set[str | None]:
    found = set()
    for folder in project.root.glob("Packages/*"):
        with suppress(OSError, SetupError):  # Its files are listed, or reported as unread, whatever its name is.
            found.add(manifests.text_at(manifests.read(folder / "package.json"), "name"))
    return found


def _downloaded(project: ProjectFolder, name: str) -> Path:
    copies = project.cached(name)
    if len(copies) != 1:
        raise SetupError(
            f"It depends on ML-Agents, and {PACKAGE_CACHE} does not hold exactly one copy of it.",
            fix="Open the project once in Unity.",
        )
    return copies[0].resolve()
