"""Finds a Python that fits a trainer to the patch level, or installs one from conda-forge."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from compat_harness.errors import SetupError
from compat_harness.system import cache, conda, platforms, process

# A Python that was built without these modules installs a trainer and then cannot run it. One of 32 bits has no wheels.
_PROBE = (
    "import bz2, ctypes, platform, ssl, sys, zlib; assert platform.python_implementation() == 'CPython'; "
    "assert sys.maxsize > 2**32; "
    "print(platform.python_version(), getattr(sys, '_base_executable', sys.executable))"
)


@dataclass(frozen=True)
class Interpreter:
    path: Path
    version: str


def find(requirement: str) -> Interpreter | None:
    """An interpreter that is already on this machine, outside our cache."""
    from packaging.specifiers import SpecifierSet

    wanted = SpecifierSet(requirement)
    minors = [minor for minor in range(7, 20) if any(f"3.{minor}.{patch}" in wanted for patch in range(30))]
    for candidate in dict.fromkeys(path for minor in minors for path in _candidates(minor)):
        found = at(candidate)
        if found and found.version in wanted and cache.root() not in found.path.parents:
            return found
    return None


def at(path: Path) -> Interpreter | None:
    """The interpreter behind this program, or None if that is no released CPython that could run a trainer."""
    version, _, base = (process.output_of([path, "-I", "-X", "utf8", "-c", _PROBE]) or "").partition(" ")
    return Interpreter(Path(base).resolve(), version) if re.fullmatch(r"[\d.]+", version) else None


def cached(requirement: str) -> cache.Entry:
    return cache.Entry.keyed("interpreters", "python", requirement)


@contextmanager
def installed(requirement: str) -> Iterator[Interpreter]:
    """An interpreter in the cache, held for as long as the block runs."""
    entry = cached(requirement)

    def build() -> dict[str, Any]:
        return {"version": install(requirement, entry.path / "prefix", entry.log).version}

    with entry.use(build) as facts:
        yield Interpreter(entry.path / "prefix" / platforms.current().prefix_python, facts["version"])


def conda_spec(requirement: str) -> str:
    return f"python {requirement} *cpython*"


def install(requirement: str, prefix: Path, log: Path) -> Interpreter:
    path = prefix / platforms.current().prefix_python
    found = None
    if conda.install(conda_spec(requirement), prefix, log):
        platforms.current().prepare_conda_python(prefix)
        found = at(path)
    if found is None:
        raise SetupError(
            f"This machine has no Python {requirement}, and installing one from conda-forge failed.",
            fix=f"Put such a Python on the PATH, or {conda.FIX}.",
            log=log,
        )
    return Interpreter(path, found.version)


def _candidates(minor: int) -> list[Path]:
    platform, home = platforms.current(), Path.home()
    pyenv = Path(os.environ.get("PYENV_ROOT", home / ".pyenv"))
    managed = [
        *pyenv.glob(f"versions/3.{minor}.*"),
        *home.glob(f".local/share/uv/python/cpython-3.{minor}.*"),
        *pyenv.glob(f"pyenv-win/versions/3.{minor}.*"),
        *home.glob(f"AppData/Roaming/uv/python/cpython-3.{minor}.*"),
        *home.glob(f"AppData/Local/Programs/Python/Python3{minor}"),
    ]
    found = [
        *([Path(sys.executable)] if sys.version_info.minor == minor else []),
        *(prefix / platform.prefix_python for prefix in sorted(managed, reverse=True)),
        *(Path(folder, platform.python_on_path.format(minor=minor)) for folder in os.get_exec_path() if folder),
    ]
    return [path for path in found if os.access(path, os.X_OK)]
