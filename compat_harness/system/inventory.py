"""The names and sizes of a folder's files, from which a lost or truncated file can be told without reading any."""

import os
from pathlib import Path

# Each folder, relative to the top one, with the size of each file in it.
Inventory = dict[str, dict[str, int]]

# Python rewrites its bytecode as it runs.
_CHANGING_FOLDER = "__pycache__"
# No run reads these. They are a third of a trainer's files, and every file costs a system call in every run.
_UNUSED_SUFFIXES = (".h", ".hpp", ".cuh", ".pyi", ".log")


def take(top: Path, *, but: tuple[str, ...] = ()) -> Inventory:
    """Files whose names start with one of `but` are left out."""
    inventory = {}
    for folder, subfolders, names in os.walk(top):
        if _CHANGING_FOLDER in subfolders:
            subfolders.remove(_CHANGING_FOLDER)
        used = [name for name in names if not name.endswith(_UNUSED_SUFFIXES) and not name.startswith(but)]
        if used:
            inventory[os.path.relpath(folder, top)] = {name: os.lstat(f"{folder}/{name}").st_size for name in used}
    return inventory


def first_damage(top: Path, inventory: Inventory) -> str | None:
    """Words for the first file that is missing or has another size. A file that was added since is no damage."""
    for folder, sizes in inventory.items():
        start = f"{top}/{folder}/"
        for name, size in sizes.items():
            try:
                if os.lstat(start + name).st_size != size:
                    return f"{Path(folder, name)} has changed"
            except OSError:
                return f"{Path(folder, name)} is missing"
    return None
