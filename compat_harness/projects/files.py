"""Finds a person's own files, and checks one before it is read."""

import os
from collections.abc import Iterator
from pathlib import Path

from compat_harness.errors import SetupError

AGAIN = "Copy or download the whole file again."

_LFS_POINTER = b"version https://git-lfs"
# What Unity and other tools generate beside `Assets`.
_GENERATED_AT_THE_TOP = {"library", "temp", "obj", "logs", "usersettings", "memorycaptures", "compat-results"}
_GENERATED_ANYWHERE = {"node_modules", "__pycache__", "site-packages"}
# A folder that holds one of these is a Python environment, a build or a copy of the ML-Agents repository.
_MARKS_OF_OTHERS = {"pyvenv.cfg", "conda-meta", "globalgamemanagers", "data.unity3d", "ml-agents-envs"}


def require_whole(path: Path, kind: str, max_bytes: int) -> None:
    """`kind` completes "the limit for ..."."""
    if not path.is_file():
        raise SetupError(f"{path} is not a file that can be read.")
    if path.stat().st_size > max_bytes:
        raise SetupError(f"{path} is larger than the limit for {kind}, {max_bytes >> 20} MiB.")
    with path.open("rb") as file:
        start = file.read(len(_LFS_POINTER))
    if not start:
        raise SetupError(f"{path} is empty.", fix=AGAIN)
    if start == _LFS_POINTER:
        raise SetupError(f"{path} is a Git LFS pointer, and not the file itself.", fix="Run `git lfs pull`.")


def own_files(root: Path) -> Iterator[Path]:
    """Every file of a Unity project that is not generated, in order. Links to folders are not followed."""
    for folder, subfolders, names in os.walk(root):
        here = Path(folder)
        if here != root and not _MARKS_OF_OTHERS.isdisjoint([*subfolders, *names]):
            subfolders.clear()
            continue
        skipped = _GENERATED_ANYWHERE | _GENERATED_AT_THE_TOP if here == root else _GENERATED_ANYWHERE
        subfolders[:] = sorted(name for name in subfolders if name.lower() not in skipped and not _is_hidden(name))
        yield from (here / name for name in sorted(names) if not _is_hidden(name) and not name.endswith(".meta"))


def _is_hidden(name: str) -> bool:
    """Unity passes over these."""
    return name.startswith(".") or name.endswith("~")
