"""Refuses a user's file that is empty, too large, unreadable or only a Git LFS pointer."""

from pathlib import Path

from compat_harness.errors import SetupError

AGAIN = "Copy or download the whole file again."
LFS_POINTER = "version https://git-lfs"


def require_whole(path: Path, kind: str, max_bytes: int, *, may_be_empty: bool = False) -> None:
    """`kind` completes "the limit for ..."."""
    start = start_of(path, len(LFS_POINTER))
    if path.stat().st_size > max_bytes:
        raise SetupError(f"{path} is larger than the limit for {kind}, {max_bytes >> 20} MiB.")
    if not start and not may_be_empty:
        raise SetupError(f"{path} is empty.", fix=AGAIN)
    if start == LFS_POINTER.encode():
        raise SetupError(f"{path} is a Git LFS pointer, and not the file itself.", fix="Run `git lfs pull`.")


def start_of(path: Path, size: int) -> bytes:
    try:
        if not path.is_file():
            raise SetupError(f"{path} is not a file that can be read.")
        with path.open("rb") as file:
            return file.read(size)
    except OSError as error:
        raise SetupError(f"{path} cannot be read: {error.strerror}.", fix="Make it readable.") from error
