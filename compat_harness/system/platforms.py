"""Everything that differs between Linux, macOS and Windows."""

import io
import os
import platform
import re
import shlex
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, ClassVar

# The launcher's text is fixed. Paths reach it through these variables, so none is ever read as shell text.
LAUNCHER_PYTHON = "COMPAT_HARNESS_LAUNCHER_PYTHON"
LAUNCHER_SCRIPT = "COMPAT_HARNESS_LAUNCHER_SCRIPT"

# Runs at the start of a conda Python on Windows, and of every virtualenv that is made from it.
_CONDA_SITECUSTOMIZE = """\
import os, sys
os.environ["PATH"] = os.path.join(sys.base_prefix, "Library", "bin") + os.pathsep + os.environ.get("PATH", "")
"""

Release = Callable[[], None]


class Platform:
    name: ClassVar[str]
    key: ClassVar[str]
    player_suffix: ClassVar[str]
    executable_magic: ClassVar[tuple[bytes, ...]]
    scripts_folder: ClassVar[str] = "bin"
    program_suffix: ClassVar[str] = ""
    prefix_python: ClassVar[str] = "bin/python"
    detached: ClassVar[dict[str, Any]] = {"start_new_session": True}

    @property
    def machine(self) -> str:
        return f"{self.key}-{platform.machine().lower()}"

    def program(self, environment: Path, name: str) -> Path:
        return environment / self.scripts_folder / f"{name}{self.program_suffix}"

    def activation(self, environment: Path) -> str:
        return shlex.join(["source", str(environment / "bin/activate")])

    def command_line(self, words: Sequence[str | Path]) -> str:
        """A command as a person would type it here."""
        return shlex.join(map(str, words))

    def conda_libraries(self, prefix: Path) -> list[Path]:
        """Folders that must be on the PATH before the Python of this conda environment can load its libraries."""
        return []

    def prepare_conda_python(self, prefix: Path) -> None:
        """Make a Python that we installed from conda-forge work without `conda activate`."""
        return

    def write_launcher(self, stem: Path) -> None:
        """Put a program where a trainer looks when it is given `--env=<stem>`."""
        _write_shell_launcher(stem.with_suffix(self.player_suffix))

    def try_lock(self, path: Path, *, shared: bool) -> Release | None:
        """Take a lock that ends with the process, or give None if another holder is in the way."""
        import fcntl  # filelock would add a tenth of a second to every warm run.

        descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o666)
        try:
            fcntl.flock(descriptor, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)
        except BlockingIOError:
            os.close(descriptor)
            return None
        return lambda: os.close(descriptor)


class Linux(Platform):
    name = "Linux"
    key = "linux"
    player_suffix = ".x86_64"
    executable_magic = (b"\x7fELF",)


class MacOS(Platform):
    name = "macOS"
    key = "darwin"
    player_suffix = ".app"
    executable_magic = (b"\xcf\xfa\xed\xfe", b"\xce\xfa\xed\xfe", b"\xca\xfe\xba\xbe")

    def write_launcher(self, stem: Path) -> None:
        _write_shell_launcher(stem.with_suffix(".app") / "Contents/MacOS" / stem.name)


class Windows(Platform):
    name = "Windows"
    key = "win32"
    player_suffix = ".exe"
    executable_magic = (b"MZ",)
    scripts_folder = "Scripts"
    program_suffix = ".exe"
    prefix_python = "python.exe"
    detached: ClassVar[dict[str, Any]] = {"creationflags": 0x200}  # CREATE_NEW_PROCESS_GROUP

    def activation(self, environment: Path) -> str:
        return f'"{environment / "Scripts/activate"}"'

    def command_line(self, words: Sequence[str | Path]) -> str:
        # Unquoted, the `<` of a requirement would redirect the input.
        return " ".join(f'"{word}"' if re.search(r"[\s<>|&;,()]", str(word)) else str(word) for word in words)

    def conda_libraries(self, prefix: Path) -> list[Path]:
        return [prefix / "Library/bin"] if (prefix / "conda-meta").is_dir() else []

    def prepare_conda_python(self, prefix: Path) -> None:
        # Python 3.7 looks for OpenSSL on the PATH, and `import ssl` fails without it.
        (prefix / "Lib/sitecustomize.py").write_text(_CONDA_SITECUSTOMIZE, encoding="utf-8")

    def write_launcher(self, stem: Path) -> None:
        """Trainers look only for an `.exe`, so make one as pip does: a stub, a shebang and a zip."""
        import zipfile

        import distlib

        archive = io.BytesIO()
        with zipfile.ZipFile(archive, "w") as script:
            script.writestr(
                "__main__.py",
                f"import os, runpy\nrunpy.run_path(os.environ[{LAUNCHER_SCRIPT!r}], run_name='__main__')\n",
            )
        stub = Path(distlib.__file__).with_name("t64.exe").read_bytes()
        stem.with_suffix(".exe").write_bytes(stub + f'#!"{sys.executable}"\n'.encode() + archive.getvalue())

    def try_lock(self, path: Path, *, shared: bool) -> Release | None:
        import filelock

        lock = filelock.ReadWriteLock(path, is_singleton=False)
        try:
            (lock.acquire_read if shared else lock.acquire_write)(blocking=False)
        except filelock.Timeout:
            lock.close()
            return None
        return lock.close


ALL = (Linux(), MacOS(), Windows())


def current() -> Platform:
    return next((candidate for candidate in ALL if candidate.key == sys.platform), ALL[0])


def _write_shell_launcher(path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f'#!/bin/sh\nexec "${LAUNCHER_PYTHON}" -I -S "${LAUNCHER_SCRIPT}" "$@"\n')
    path.chmod(0o755)
