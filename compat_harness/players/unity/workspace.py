"""The files that a Unity build needs: the project, and every package that its manifest takes from a path."""

import json
import posixpath
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PureWindowsPath
from typing import Any

from compat_harness.errors import SetupError
from compat_harness.source import places
from compat_harness.source.trees import FolderTree, Tree
from compat_harness.system.text import listed

# `file://` names a git repository, which the Editor clones for itself.
_LOCAL_PATH = re.compile(r"file:(?!//)(.+)")
_COPIES = "outside"


@dataclass(frozen=True)
class Workspace:
    tree: Tree
    project: str
    # The folder of the checkout, from which relative paths that leave the repository start.
    checkout: Path
    # What is built, beside the packages that the manifest names.
    folders: tuple[str, ...] = places.CSHARP_FOLDERS

    @classmethod
    def of_a_user(cls, root: Path) -> "Workspace":
        """The project keeps its folder's name, so that a relative path in its manifest means what it did."""
        root = root.resolve()
        folders = tuple(f"{root.name}/{folder}" for folder in ("Assets", "Packages", "ProjectSettings"))
        return cls(FolderTree(root, "The project's folder", root.name), root.name, root.parent, folders)

    @property
    def digest(self) -> list[str]:
        outside = [FolderTree(path.parent, name).digest(path.name) for name, path in self._outside.items()]
        return [self.tree.digest(*self._inside), *outside]

    @property
    def notes(self) -> list[str]:
        notes = list(self.tree.notes)
        if self._outside:
            notes.append(
                f"{self.tree.label} does not hold {listed(self._outside)}, so the copy on this disk was built."
            )
        return notes

    def write(self, folder: Path) -> None:
        """Raises if the build would lack something that the Editor would import."""
        self.tree.require_read(*self._inside)
        self.tree.export(self._inside, folder)
        if not self._outside:
            return
        # The Editor writes .meta files into a local package, so it must be given a copy.
        dependencies = dict(self._manifest["dependencies"])
        for index, (name, path) in enumerate(self._outside.items()):
            package = FolderTree(path.parent, name)
            package.require_read(path.name)
            package.export([path.name], folder / _COPIES / str(index))
            dependencies[name] = f"file:../../{_COPIES}/{index}/{path.name}"
        manifest = self._manifest | {"dependencies": dependencies}
        (folder / self._manifest_path).write_text(json.dumps(manifest, indent=2), encoding="utf-8")

    @property
    def _manifest_path(self) -> str:
        return f"{self.project}/Packages/manifest.json"

    @cached_property
    def _manifest(self) -> dict[str, Any]:
        try:
            manifest = json.loads(self.tree.text(self._manifest_path) or "{}")
        except ValueError as error:
            raise SetupError(f"{self._manifest_path} is not valid JSON: {error}.", fix="Mend it.") from error
        if not isinstance(manifest, dict) or not isinstance(manifest.get("dependencies", {}), dict):
            raise SetupError(f"{self._manifest_path} has no mapping of dependencies.", fix="Mend it.")
        return manifest

    @cached_property
    def _local_packages(self) -> dict[str, str]:
        """Each one's path, from the top of the repository unless it is absolute."""
        paths = {}
        for name, source in self._manifest.get("dependencies", {}).items():
            if local := _LOCAL_PATH.fullmatch(str(source)):
                path = local[1].replace("\\", "/")
                is_absolute = path.startswith("/") or PureWindowsPath(path).is_absolute()
                paths[name] = path if is_absolute else posixpath.normpath(f"{self.project}/Packages/{path}")
        return paths

    @cached_property
    def _inside(self) -> list[str]:
        wanted = {*self.folders, *filter(self._in_tree, self._local_packages.values())}
        return sorted(place for place in wanted if not any(place.startswith(f"{other}/") for other in wanted))

    @cached_property
    def _outside(self) -> dict[str, Path]:
        found = {}
        for name, path in self._local_packages.items():
            if self._in_tree(path):
                continue
            on_disk = (self.checkout / path).resolve()
            if not on_disk.is_file() and not (on_disk / "package.json").is_file():
                raise SetupError(
                    f"The project takes {name} from {path}, which is neither in {self.tree.label} nor on this disk.",
                    fix=f"Put it there, or change {self._manifest_path}.",
                )
            found[name] = on_disk
        return found

    def _in_tree(self, path: str) -> bool:
        leaves_the_repository = path.startswith(("/", "../")) or path in (".", "..") or ":" in path
        return not leaves_the_repository and bool(self.tree.paths(path))
