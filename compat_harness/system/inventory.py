"""Records the sizes and checksums of a folder's files, and finds files that have since been lost or changed."""

import os
import stat
import zlib
from pathlib import Path

from compat_harness.system.platforms import of_any_length

# Each folder, relative to the top one, with the size of each file in it.
Inventory = dict[str, dict[str, int]]
# By each file's path from the top folder.
Checksums = dict[str, int]

# Python rewrites its bytecode as it runs.
_CHANGING_FOLDER = "__pycache__"
# No run reads these. They are a third of a trainer's files, and every file costs a system call in every run.
_UNUSED_SUFFIXES = (".h", ".hpp", ".cuh", ".pyi", ".log")


def take(top: Path, *, but: tuple[str, ...] = ()) -> Inventory:
    """Files whose names start with one of `but` are left out."""
    inventory, top = {}, of_any_length(top)
    for folder, subfolders, names in os.walk(top):
        if _CHANGING_FOLDER in subfolders:
            subfolders.remove(_CHANGING_FOLDER)
        used = [name for name in names if not name.endswith(_UNUSED_SUFFIXES) and not name.startswith(but)]
        if used:
            sizes = {name: os.lstat(f"{folder}{os.sep}{name}").st_size for name in used}
            inventory[os.path.relpath(folder, top)] = sizes
    return inventory


def first_damage(top: Path, inventory: Inventory) -> str | None:
    """Describes the first file that is missing or has another size. A file that was added since is no damage."""
    top = of_any_length(top)
    for folder, sizes in inventory.items():
        start = f"{top / folder}{os.sep}"
        for name, size in sizes.items():
            try:
                if os.lstat(start + name).st_size != size:
                    return f"{Path(folder, name)} has changed"
            except OSError:
                return f"{Path(folder, name)} is missing"
    return None


def total_bytes(inventory: Inventory) -> int:
    return sum(sum(sizes.values()) for sizes in inventory.values())


def checksums(top: Path, inventory: Inventory, earlier: Checksums, changed_since: float) -> Checksums:
    """Files older than `changed_since` keep their `earlier` checksum, so an update reads only what it wrote."""
    found, top = {}, of_any_length(top)
    for path in (f"{folder}/{name}" for folder, sizes in inventory.items() for name in sizes):
        status = (top / path).lstat()
        if stat.S_ISREG(status.st_mode):
            is_known = path in earlier and max(status.st_mtime, status.st_ctime) < changed_since
            found[path] = earlier[path] if is_known else _checksum(top / path)
    return found


def first_altered(top: Path, expected: Checksums) -> str | None:
    """Describes the first file whose content has changed."""
    top = of_any_length(top)
    for path, checksum in expected.items():
        try:
            if _checksum(top / path) != checksum:
                return f"{Path(path)} has changed"
        except OSError:
            return f"{Path(path)} cannot be read"
    return None


def _checksum(path: Path) -> int:
    """CRC-32 is fast, and this guards against accidents only."""
    checksum = 0
    with path.open("rb", buffering=0) as file:
        while piece := file.read(256 * 1024):
            checksum = zlib.crc32(piece, checksum)
    return checksum
