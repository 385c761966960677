"""Lists a Unity project's files once: those that Unity imports, and the configs and results beside them."""

import os
import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from compat_harness.errors import SetupError
from compat_harness.formats import whole_files
from compat_harness.packages.unity_project import ProjectFolder
from compat_harness.projects import own_packages
from compat_harness.source.places import is_package_folder
from compat_harness.source.trees import FolderTree, Tree, check_readable, is_hidden, walk

_IMPORTED = ("Assets", "Packages")
_CODE = (".cs", ".asmdef")
# A file of any other kind, such as a texture, cannot change an answer.
_KINDS_READ = (*_CODE, ".unity", ".prefab", ".nn", ".onnx", ".demo", ".yaml", ".yml", ".pt")
# What Unity and other tools generate beside `Assets`.
_GENERATED = {"library", "temp", "obj", "logs", "usersettings", "memorycaptures", "compat-results"}
_INSTALLED = {"node_modules", "site-packages"}
# People keep configs and results in a Python environment's folder, so only these parts of it are skipped.
_ENVIRONMENT_FOLDERS = {"lib", "lib64", "library", "include", "share", "pkgs", "conda-meta"}
_MARKS_OF_AN_ENVIRONMENT = ("pyvenv.cfg", "conda-meta")
# These mark a build, or a copy of the ML-Agents repository.
_MARKS_OF_BUILDS_AND_CHECKOUTS = ("globalgamemanagers", "data.unity3d", "ml-agents-envs")


def is_imported(path: str) -> bool:
    """Whether Unity itself reads what is at this path."""
    return path.partition("/")[0] in _IMPORTED


def configs_above(project: ProjectFolder) -> list[Path]:
    """The YAML files beside a project that lies in a larger repository, or below the folder that the user gave."""
    folders = [project.root, *project.root.parents][:3]
    tops = [index for index, folder in enumerate(folders) if os.path.lexists(folder / ".git")]
    tops += [index for index, folder in enumerate(folders) if index and folder == project.named]
    found = []
    for folder in folders[1 : min(tops, default=0) + 1]:
        found += [*folder.glob("*.y*ml"), *(file for each in folder.glob("*onfig*") for file in each.rglob("*.y*ml"))]
    outside = (file for file in found if not file.is_relative_to(project.root) and not is_hidden(file.name))
    return sorted(file for file in outside if file.suffix in (".yaml", ".yml"))


class ProjectFiles(Tree):
    """As in Unity, a package that is kept elsewhere has the path `Packages/NAME`."""

    def __init__(self, project: ProjectFolder) -> None:
        self.label = project.tree.label
        self._root = project.root
        # Each path, with where its file is.
        self._listed: dict[str, Path] = {}
        # Each file, folder, link or package that could matter and cannot be opened, with the reason.
        self._out_of_reach: dict[str, SetupError] = {}
        self._packages: list[FolderTree] = []
        self._is_skipped = cache(self._should_skip)
        for folder in _IMPORTED:
            self._add(self._root, folder)
        for name in own_packages.names(project):
            self._add_package(project, name)
        for start in self._beside_assets():
            self._add(self._root, start)
        self._note_empty_submodules()
        self._listed = dict(sorted(self._listed.items()))
        self._scripts: dict[str, bytes] = {}
        copies = self._copies_of_ml_agents(project)
        # The user's own files, each with its path in the project. A copy of the ML-Agents package is not theirs.
        self.own = {
            file: path for path, file in self._listed.items() if not path.startswith(copies) and file.suffix != ".meta"
        }
        # Each place that could not be listed, with why. A file that is listed may still fail when it is read.
        self.unread_places = {
            path: why for path, why in sorted(self._out_of_reach.items()) if not path.startswith(copies)
        }

    def ending_in(self, *suffixes: str) -> list[Path]:
        return [file for file, path in self.own.items() if path.lower().endswith(suffixes)]

    def imported(self, *suffixes: str) -> list[Path]:
        """The user's files of these kinds that Unity itself reads."""
        return [file for file in self.ending_in(*suffixes) if is_imported(self.own[file])]

    def place_of(self, file: Path) -> str:
        return self.own.get(file) or Path(os.path.relpath(file, self._root)).as_posix()

    def paths(self, *places: str) -> list[str]:
        folders = tuple(f"{place}/" if place else "" for place in places)
        return [path for path in self._listed if path in places or path.startswith(folders)]

    def read(self, path: str) -> bytes | None:
        """Raises for a file that is there and cannot be read. Scripts are kept, since several readers need them."""
        if path in self._scripts:
            return self._scripts[path]
        file = self.file(path)
        if path not in self._listed and not os.path.lexists(file):
            return None
        check_readable(str(file), self.size(path))
        content = whole_files.start_of(file, self.size(path))
        if path.endswith(_CODE):
            self._scripts[path] = content
        return content

    def size(self, path: str) -> int:
        file = self.file(path)
        return file.stat().st_size if os.access(file, os.F_OK) else 0

    def export(self, places: Iterable[str], destination: Path) -> None:
        raise NotImplementedError("A project is read where it is.")

    def file(self, path: str) -> Path:
        return self._listed.get(path) or self._root / path

    def _copies_of_ml_agents(self, project: ProjectFolder) -> tuple[str, ...]:
        found = [
            path.removesuffix("package.json")
            for path, file in self._listed.items()
            if path.endswith("/package.json") and is_package_folder(file.parent)
        ]
        if (origin := project.required_package().origin).startswith("Assets/"):
            found += [f"{origin}/{part}/" for part in ("Scripts", "Editor", "Plugins")]
        return tuple(found)

    def _add(self, folder: Path, start: str, prefix: str = "") -> None:
        for inner, cause in walk(folder, start):
            path, file = f"{prefix}{inner}".rstrip("/"), folder / inner
            if not self._counts(path, is_file=cause is None):
                continue
            if cause is None:
                self._listed[path] = file
            elif _could_matter(file, path):
                self._out_of_reach[path] = SetupError(f"It {cause}.", fix="Make it readable, or remove it.")

    def _add_package(self, project: ProjectFolder, name: str) -> None:
        place = f"Packages/{name}"
        try:
            tree = own_packages.tree_of(project, name)
        except SetupError as error:
            self._out_of_reach[place] = error
            return
        root = self._root.resolve()
        if root.is_relative_to(tree.root):
            # The project lies in its own package, as a package's test project often does.
            towards_it = root.relative_to(tree.root).parts[:1]
            starts = [entry.name for entry in tree.root.iterdir() if towards_it not in ((), (entry.name,))]
        else:
            starts = [""]
        inside = tree.root.relative_to(root).as_posix() if tree.root.is_relative_to(root) else ""
        if is_hidden(inside) or not is_imported(inside):
            self._packages.append(tree)
            for start in starts:
                self._add(tree.root, start, f"{place}/")

    def _beside_assets(self) -> Iterator[str]:
        """The folders to list outside `Assets`. Large generated or installed folders are skipped."""
        for entry in self._root.iterdir():
            if entry.name in _IMPORTED or entry.name.lower() in _GENERATED or self._is_skipped(entry.name):
                continue
            if _holds(entry, _MARKS_OF_AN_ENVIRONMENT) and os.access(entry, os.R_OK):
                parts = (f"{entry.name}/{part.name}" for part in entry.iterdir())
                yield from (part for part in parts if not self._is_skipped(part))
            else:
                yield entry.name

    def _counts(self, path: str, *, is_file: bool) -> bool:
        if is_hidden(path):
            return False
        if is_imported(path):
            # Unity compiles a script wherever it lies, and no agent uses the models that come with a Python library.
            return not is_file or path.endswith(_CODE) or _INSTALLED.isdisjoint(path.split("/"))
        return not self._is_skipped(path.rpartition("/")[0] if is_file else path)

    def _should_skip(self, path: str) -> bool:
        """Whether to skip a folder outside `Assets`. A package's folder is skipped as already listed."""
        if not path:
            return False
        above, _, name = path.rpartition("/")
        folder = self._root / path
        return (
            self._is_skipped(above)
            or is_hidden(name)
            or name in _INSTALLED
            or (name.lower() in _ENVIRONMENT_FOLDERS and _holds(folder.parent, _MARKS_OF_AN_ENVIRONMENT))
            or _holds(folder, _MARKS_OF_BUILDS_AND_CHECKOUTS)
            or any(Path(os.path.realpath(folder)) == package.root for package in self._packages)
        )

    def _note_empty_submodules(self) -> None:
        """A plain `git clone` leaves each as an empty folder."""
        root = self._root.resolve()
        for top in (root, *root.parents):
            if not os.access(top / ".gitmodules", os.R_OK):
                continue
            for name in re.findall(r"^\s*path\s*=\s*(.*\S)", FolderTree(top, "").text(".gitmodules") or "", re.M):
                path = Path(os.path.relpath(top / name, root)).as_posix()
                if is_imported(path) and not is_hidden(path) and not any(walk(root, path)) and (root / path).is_dir():
                    self._out_of_reach[path] = SetupError(
                        "It is a submodule that is not checked out.", fix="Run `git submodule update --init`."
                    )


def _holds(folder: Path, marks: tuple[str, ...]) -> bool:
    return any(os.path.lexists(folder / mark) for mark in marks)


def _could_matter(lost: Path, path: str) -> bool:
    """Whether it is of a kind that is read, or may be a folder."""
    if lost.name.lower().removesuffix(".meta").endswith(_KINDS_READ):
        return True
    if lost.name.startswith("python") and _holds(lost.parent.parent, _MARKS_OF_AN_ENVIRONMENT):
        return False
    if not is_imported(path):
        return not lost.suffix
    # Unity's folders often have a dot in their names, so only the `.meta` file can show that this is no folder.
    try:
        return b"folderAsset: yes" in whole_files.start_of(lost.with_name(f"{lost.name}.meta"), 1024)
    except SetupError:
        return lost.suffix != ".meta"
