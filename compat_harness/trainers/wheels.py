"""Builds a revision's Python distributions as a release would, so that a run can use what would ship."""

import shutil
import sys
import zipfile
from dataclasses import replace

from compat_harness.errors import SetupError
from compat_harness.system import cache, logs, trust
from compat_harness.trainers import uv
from compat_harness.trainers.snapshot import Snapshot
from compat_harness.trainers.sources import Sources

_IMPORT_NAMES = ("mlagents", "mlagents_envs", "gym_unity")


def as_shipped(snapshot: Snapshot) -> Snapshot:
    """The same trainer, with the content of its wheels in place of its packages.

    Each `setup.py` stays, so the result runs in the environment that the source has, with no new install.
    """
    files: dict[str, bytes] = {}
    lacking = []
    for folder in snapshot.distributions:
        source = {
            path.removeprefix(f"{folder}/"): content
            for path, content in snapshot.sources.files.items()
            if path.startswith(f"{folder}/")
        }
        wheel = _wheel_of(folder, Sources.of(source))
        top_level = {path: content for path, content in source.items() if "/" not in path}
        files |= {f"{folder}/{path}": content for path, content in (top_level | wheel).items()}
        packages = {*_IMPORT_NAMES, *(path.partition("/")[0] for path in wheel)}
        lacking += [f"{folder}/{path}" for path in source if path not in wheel and _is_module(path, packages)]
    return replace(snapshot, sources=Sources.of(files, snapshot.sources.left_out), unshipped=tuple(sorted(lacking)))


def _is_module(path: str, packages: set[str]) -> bool:
    """Tests are left out on purpose."""
    parts = path.split("/")
    return path.endswith(".py") and parts[0] in packages and "tests" not in parts


def _wheel_of(folder: str, source: Sources) -> dict[str, bytes]:
    """The files that the wheel installs as packages. It is built from the source distribution, which tests that too."""
    entry = cache.Entry.keyed("distributions", f"built-{folder}", source.digest)

    def build() -> cache.Facts:
        source.write(entry.path / "src")
        if not uv.build(["src", "--out-dir=dist", "--python", sys.executable], log=entry.log):
            fix = f"Mend {folder}/setup.py, or the connection to the package index. The log says which."
            fix = trust.FIX if trust.is_refused_in(logs.lines(entry.log)) else fix
            raise SetupError(f"Could not build the distributions of {folder}.", fix=fix, log=entry.log)
        shutil.rmtree(entry.path / "src")
        return {"wheel": next((entry.path / "dist").glob("*.whl")).name}

    with entry.use(build) as facts, zipfile.ZipFile(entry.path / "dist" / facts["wheel"]) as wheel:
        names = [name for name in wheel.namelist() if not name.partition("/")[0].endswith((".dist-info", ".data"))]
        return {name: wheel.read(name) for name in names if not name.endswith("/")}
