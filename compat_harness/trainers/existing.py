"""An environment of the user's. It is read and run, and never written to."""

import hashlib
import json
import os
import re
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from compat_harness.compatibility.versions import TrainerVersion
from compat_harness.declarations.trainer import TrainerDeclarations
from compat_harness.errors import SetupError, UsageError
from compat_harness.source import places
from compat_harness.source.trees import FolderTree, Tree
from compat_harness.system import logs, platforms, process
from compat_harness.trainers.installed import name_in

if TYPE_CHECKING:
    from importlib.metadata import Distribution

PROBE_SECONDS = 180
_CODE_SUFFIXES = (".py", ".pth", ".so", ".pyd", ".dll", ".dylib", "entry_points.txt")
_PYTHON_PROGRAM = re.compile(r"python[\d.]*(\.exe)?", re.I)


class DoesNotRun(SetupError):
    """The environment's Python is gone, or fails before it has imported anything of ours."""


@dataclass(frozen=True)
class ExistingEnvironment:
    python: Path
    python_version: str
    prefix: Path
    scripts: Path
    module_path: tuple[str, ...]
    # The folder of each package that is there, by its place in the ML-Agents repository.
    packages: dict[str, Path]

    @cached_property
    def distributions(self) -> "dict[str, Distribution]":
        from importlib import metadata

        found: dict[str, Distribution] = {}
        for distribution in metadata.distributions(path=list(self.module_path)):
            # An interrupted install leaves a folder with no metadata in it.
            if distribution.read_text("METADATA") or distribution.read_text("PKG-INFO"):
                found.setdefault(name_in(distribution.name or ""), distribution)
        return found

    @cached_property
    def versions(self) -> dict[str, str]:
        return {name: distribution.version for name, distribution in self.distributions.items()}

    @cached_property
    def trainer_version(self) -> TrainerVersion | None:
        """Of mlagents, else of mlagents_envs. The code comes first: an editable install's metadata goes stale."""
        declared = TrainerDeclarations(self.tree)
        version = (
            declared.version.read
            or self.versions.get("mlagents")
            or declared.version_of(places.ENVS_DISTRIBUTION).read
            or self.versions.get("mlagents-envs")
        )
        return TrainerVersion(version) if version else None

    @cached_property
    def tree(self) -> Tree:
        return _InstalledTree(self.packages, str(self.prefix))

    @cached_property
    def digest(self) -> str:
        """Changes when any module that this Python could import is added, removed or saved."""
        digest = hashlib.sha256(ascii((self.python, self.python_version)).encode())
        seen: set[str] = set()
        for top in (*self.module_path, *self._editable_folders(), *map(str, self.packages.values())):
            for file in _code_below(top, seen):
                status = os.stat(file)  # noqa: PTH116 (there are thousands)
                digest.update(ascii((file, status.st_size, status.st_mtime_ns)).encode())
        return digest.hexdigest()

    def _editable_folders(self) -> Iterator[str]:
        """Newer setuptools installs these through an import hook, so they are not on the module path."""
        from urllib.request import url2pathname

        for distribution in self.distributions.values():
            origin = distribution.read_text("direct_url.json") or ""
            if '"editable"' in origin and (url := re.search(r'"file://([^"]+)"', origin)):
                yield url2pathname(url[1])


def find_python(path: Path) -> Path | None:
    """The interpreter at or in this path. Links are not followed, since a virtualenv's leads to its base Python."""
    platform = platforms.current()
    if not path.is_dir():
        return path if _PYTHON_PROGRAM.fullmatch(path.name) and os.path.lexists(path) else None
    candidates = [
        platform.program(path, "python"),
        platform.program(path, "python3"),
        path / f"python{platform.program_suffix}",
    ]
    return next((file for file in candidates if os.path.lexists(file) and not file.is_dir()), None)


def read(path: Path) -> ExistingEnvironment:
    python = find_python(path.absolute())
    if python is None:
        raise UsageError(
            f"{path} is not a Python environment of this system." if path.exists() else f"There is no {path}.",
            fix="Give the folder of a virtualenv or a conda environment, or its `python` program.",
        )
    with tempfile.TemporaryDirectory() as scratch:
        answer, log = Path(scratch, "answer.json"), Path(scratch, "probe.log")
        if probe(python, ["describe", str(answer)], log) != 0 or not answer.exists():
            last_line = logs.excerpt(log).rpartition("\n")[2]
            why = f"does not run: {last_line}" if python.exists() else "leads to a Python that is gone."
            raise DoesNotRun(f"{python} {why}", fix="Make a new environment with `compat-harness env VERSION DIR`.")
        facts = json.loads(answer.read_bytes())
    return ExistingEnvironment(
        python=python,
        python_version=facts["version"],
        prefix=Path(facts["prefix"]),
        scripts=Path(facts["scripts"]),
        module_path=tuple(facts["path"]),
        packages=_packages(facts["packages"]),
    )


def probe(python: Path, arguments: list[str], log: Path) -> int | None:
    command = [str(python), "-B", str(Path(__file__).with_name("launched") / "probe.py"), *arguments]
    environment = process.clean_environment() | {"CUDA_VISIBLE_DEVICES": "-1"} | variables(python)
    return process.run(command, log=log, cwd=log.parent, env=environment, timeout=PROBE_SECONDS)


def variables(python: Path) -> dict[str, str]:
    """Variables that keep this Python from writing bytecode, and let it work without being activated."""
    libraries = platforms.current().conda_libraries(python.parent)
    search_path = os.pathsep.join([*map(str, libraries), *os.get_exec_path()])
    return {"PYTHONDONTWRITEBYTECODE": "1", "PATH": search_path}


def _packages(found: dict[str, list[str]]) -> dict[str, Path]:
    modern_envs, early_envs = places.ENVS_ROOTS
    candidates = [(modern_envs, Path(folder)) for folder in found["mlagents_envs"]]
    for top in found["mlagents"]:
        candidates += [(places.TRAINERS_ROOT, Path(top, "trainers")), (early_envs, Path(top, "envs"))]
    packages: dict[str, Path] = {}
    for place, folder in candidates:
        if (folder / "__init__.py").is_file():
            packages.setdefault(place, folder)
    return packages


def _code_below(top: str, seen: set[str]) -> Iterator[str]:
    for folder, subfolders, names in os.walk(platforms.of_any_length(Path(top))):
        if folder in seen:
            subfolders.clear()
            continue
        seen.add(folder)
        # A site-packages counts only where it is on the module path itself.
        subfolders[:] = sorted(name for name in subfolders if not re.match(r"\.|__pycache__$|site-packages$", name))
        files = (f"{folder}{os.sep}{name}" for name in sorted(names) if name.endswith(_CODE_SUFFIXES))
        yield from filter(os.path.exists, files)


class _InstalledTree(Tree):
    """Installed packages, at the paths that they have in the repository."""

    def __init__(self, packages: dict[str, Path], label: str) -> None:
        self.label = label
        self._files = {
            f"{place}/{path}": folder / path
            for place, folder in packages.items()
            for path in FolderTree(folder, label).paths(".")
        }

    def paths(self, *places: str) -> list[str]:
        folders = tuple(f"{place}/" for place in places)
        return sorted(path for path in self._files if path in places or path.startswith(folders))

    def read(self, path: str) -> bytes | None:
        return self._files[path].read_bytes() if path in self._files else None

    def size(self, path: str) -> int:
        return self._files[path].stat().st_size if path in self._files else 0

    def export(self, places: Iterable[str], destination: Path) -> None:
        raise NotImplementedError("An existing environment is run where it is.")
