"""Unpacks a package's `.tgz` into the cache, within limits, writing nothing outside its own folder."""

import shutil
import tarfile
import zlib
from collections.abc import Callable
from pathlib import Path, PurePosixPath
from typing import Any
from weakref import WeakValueDictionary

from compat_harness.errors import SetupError
from compat_harness.source import held, places
from compat_harness.source.trees import FolderTree, file_digest
from compat_harness.system import cache

MAX_ARCHIVE_BYTES = 512 * 1024 * 1024
MAX_UNPACKED_BYTES = 1024 * 1024 * 1024
MAX_ENTRIES = 20_000

_being_read: WeakValueDictionary[tuple[Path, str], FolderTree] = WeakValueDictionary()


def package_in(archive: Path) -> FolderTree:
    if archive.stat().st_size > MAX_ARCHIVE_BYTES:
        raise _refused(archive.name, f"is larger than the limit, {MAX_ARCHIVE_BYTES >> 20} MiB")
    entry = cache.Entry.keyed("packages", archive.stem, file_digest(archive).hex())
    return cached(entry, archive.name, lambda folder: unpack(archive, folder, archive.name))


def cached(entry: cache.Entry, label: str, fill: Callable[[Path], None]) -> FolderTree:
    """The package in this cache entry. `fill` writes it first, if it is absent or has lost files."""
    folder = entry.path / "package"
    # Reuse the open tree. Repairing an entry that this process is reading would deadlock.
    if tree := _being_read.get((folder, label)):
        return tree

    def sizes() -> str:
        files = FolderTree(folder, label)
        return cache.fingerprint([(path, files.size(path)) for path in files.paths("")])

    def build() -> dict[str, Any]:
        try:
            fill(folder)
        except BaseException:
            shutil.rmtree(entry.path, ignore_errors=True)
            raise
        return {"package": label, "sizes": sizes()}

    tree = FolderTree(folder, label, places.PACKAGE)
    held.while_alive(tree, entry, build, sound=lambda facts: facts.get("sizes") == sizes())
    _being_read[folder, label] = tree
    return tree


def unpack(archive: Path, folder: Path, name: str) -> None:
    """As npm does, drop the one folder at the top, whatever it is called."""
    total = 0
    try:
        with tarfile.open(archive, "r|gz") as members:
            for count, member in enumerate(members, 1):
                total += member.size
                if count > MAX_ENTRIES:
                    raise _refused(name, f"holds more than the limit of {MAX_ENTRIES:,} files")
                if total > MAX_UNPACKED_BYTES:
                    raise _refused(name, f"unpacks to more than the limit, {MAX_UNPACKED_BYTES >> 20} MiB")
                _write(members, member, folder, name)
    except (tarfile.TarError, EOFError, zlib.error) as error:
        raise _refused(name, "is cut short, or is not a .tgz") from error
    except (FileExistsError, IsADirectoryError, NotADirectoryError) as error:
        raise _refused(name, "gives a file and a folder the same name") from error
    if not (folder / "package.json").is_file():
        raise _refused(name, "has no package.json in its top folder, so it is no Unity package")


def _write(members: tarfile.TarFile, member: tarfile.TarInfo, folder: Path, name: str) -> None:
    path = PurePosixPath(member.name)
    # On Windows a backslash or a drive letter would lead out of the folder too.
    if path.is_absolute() or ".." in path.parts or "\\" in member.name or ":" in member.name:
        raise _refused(name, f"names a path outside its folder, {member.name!r}")
    if not member.isfile() and not member.isdir():
        raise _refused(name, f"holds a link or a device, {member.name!r}")
    content = members.extractfile(member)
    if content is None or len(path.parts) < 2:
        return
    target = folder.joinpath(*path.parts[1:])
    target.parent.mkdir(parents=True, exist_ok=True)
    with target.open("wb") as file:
        shutil.copyfileobj(content, file)


def _refused(name: str, why: str) -> SetupError:
    return SetupError(f"{name} {why}.", fix="Get the package again, or give --csharp its unpacked folder.")
