"""The folder that `env` fills. Only one command works in it, and a failure removes only what that made.

A virtualenv names its own path, so it cannot be built elsewhere and moved in. The user may save a file beside ours
at any moment, so ours are known by a list that is written before they are, and by the installer's records.
"""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from compat_harness.errors import SetupError, UsageError
from compat_harness.system import platforms
from compat_harness.system.text import listed
from compat_harness.trainers import installation, installed
from compat_harness.trainers.interpreters import Interpreter

# Present from the first write until the environment is whole, so it also marks what a killed command left.
_MARK = ".compat-harness-unfinished"
# uv makes this in every environment that it installs into.
_INSTALLER_LOCK = ".lock"


@dataclass(frozen=True)
class Claim:
    folder: Path

    @property
    def python_folder(self) -> Path:
        """Where to install an interpreter, if the machine has none."""
        return self.folder / ".python"

    @property
    def unfinished(self) -> bool:
        return self._list.exists()

    def expect_virtualenv(self, interpreter: Interpreter, log: Path) -> None:
        """Learn which files a virtualenv has with this Python, by making one elsewhere."""
        twin = log.with_name("twin")
        installation.make_virtualenv(interpreter, twin, log)
        paths = [path.relative_to(twin).as_posix() for path in twin.rglob("*")]
        self._list.write_text("\n".join([*paths, _INSTALLER_LOCK]), encoding="utf-8")

    def begin(self) -> None:
        if self.unfinished:
            self.remove_ours()
        else:
            # Another command may have finished here since we looked.
            _refuse_unless_empty(self.folder)
        self._list.write_text("", encoding="utf-8")

    def finish(self) -> None:
        with suppress(FileExistsError), (self.folder / ".gitignore").open("x", encoding="utf-8") as ignored:
            ignored.write("*\n")
        self._list.unlink()

    def remove_ours(self) -> None:
        if not self.unfinished:
            return
        ours = [self.folder / line for line in self._list.read_text(encoding="utf-8").splitlines()]
        package_folders = [path for path in ours if path.name == "site-packages"]
        # Packages put programs and data outside site-packages too.
        ours += [file for _, file, _ in installed.recorded_files(self.folder) if self.folder in file.parents]
        for path in ours:
            if path.is_symlink() or path.is_file():
                path.unlink()
        # These two go whole, because an installer that was stopped has not yet recorded all that it wrote.
        for folder in (*package_folders, self.python_folder):
            shutil.rmtree(platforms.of_any_length(folder), ignore_errors=True)
        parents = {parent for path in set(ours) for parent in (path, *path.parents) if self.folder in parent.parents}
        _remove_empty(sorted(parents, reverse=True))
        self._list.unlink()

    @property
    def _list(self) -> Path:
        return self.folder / _MARK / "made.txt"


@contextmanager
def claimed(folder: Path) -> Iterator[Claim]:
    folder = Path(os.path.normpath(folder))
    mark = folder / _MARK
    if not mark.is_dir():
        _refuse_unless_empty(folder)
    new_folders = [path for path in (folder, *folder.parents) if not path.exists()]
    try:
        mark.mkdir(parents=True, exist_ok=True)
        release = platforms.current().try_lock(mark / "lock", shared=False)
    except OSError as error:
        raise SetupError(f"Cannot write to {folder}: {error.strerror}.", fix="Name a folder of yours.") from error
    if release is None:
        raise UsageError(f"Another `env` command is installing into {folder}.", fix="Wait for it, or name another.")
    claim = Claim(folder)
    try:
        claim.begin()
        yield claim
        claim.finish()
    finally:
        try:
            claim.remove_ours()
        finally:
            release()
        # The mark stays if another command has begun here meanwhile.
        if not claim.unfinished:
            shutil.rmtree(mark, ignore_errors=True)
        _remove_empty(new_folders)


def _refuse_unless_empty(folder: Path) -> None:
    if not os.path.lexists(folder):
        return
    if not folder.is_dir():
        raise UsageError(f"{folder} is not a folder.", fix="Name a new one.")
    if names := sorted(path.name for path in folder.iterdir() if path.name != _MARK):
        raise UsageError(
            f"{folder} is not an empty folder: it holds {listed(names)}. Nothing in it was touched.",
            fix="Name a new one.",
        )


def _remove_empty(folders: list[Path]) -> None:
    for folder in folders:
        with suppress(OSError):
            folder.rmdir()
