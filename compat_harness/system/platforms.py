"""Everything that differs between Linux, macOS and Windows."""

import io
import os
import platform
import shlex
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

from compat_harness.system import shells

# The launcher's text is fixed. Paths reach it through these variables, so none is ever read as shell text.
LAUNCHER_PYTHON = "COMPAT_HARNESS_LAUNCHER_PYTHON"
LAUNCHER_SCRIPT = "COMPAT_HARNESS_LAUNCHER_SCRIPT"

# Runs at the start of a conda Python on Windows, and of every virtualenv that is made from it.
_CONDA_SITECUSTOMIZE = """\
import os, sys
os.environ["PATH"] = os.path.join(sys.base_prefix, "Library", "bin") + os.pathsep + os.environ.get("PATH", "")
"""

# The last record of a zip: how it begins, and its size.
_ZIP_END = b"PK\x05\x06"
_ZIP_END_BYTES = 22

Release = Callable[[], None]


class Platform:
    name: ClassVar[str]
    key: ClassVar[str]
    player_suffix: ClassVar[str]
    executable_magic: ClassVar[tuple[bytes, ...]]
    scripts_folder: ClassVar[str] = "bin"
    program_suffix: ClassVar[str] = ""
    prefix_python: ClassVar[str] = "bin/python"
    python_on_path: ClassVar[str] = "python3.{minor}"
    detached: ClassVar[dict[str, Any]] = {"start_new_session": True}

    @property
    def machine(self) -> str:
        return f"{self.key}-{platform.machine().lower()}"

    def program(self, environment: Path, name: str) -> Path:
        return environment / self.scripts_folder / f"{name}{self.program_suffix}"

    @cached_property
    def shell(self) -> shells.Shell:
        return shells.Shell()

    def activation(self, environment: Path) -> str:
        return self.shell.activation(environment / self.scripts_folder)

    def command_line(self, words: Sequence[str | Path]) -> str:
        """A command as a person would type it here."""
        return self.shell.command_line([str(word) for word in words])

    def split(self, text: str) -> list[str]:
        """The arguments in a line that a person wrote here. Raises `ValueError` for a quote that is not closed."""
        return shlex.split(text)

    def mend_programs(self, environment: Path) -> None:
        """Make the programs that uv has put in this virtualenv start on every Python."""
        return

    def connections_of(self, pids: Sequence[int]) -> list[Any]:
        """The TCP sockets of these processes, as psutil gives them."""
        import psutil

        found: list[Any] = []
        for pid in pids:
            with suppress(psutil.Error):
                found += psutil.Process(pid).net_connections("tcp")
        return found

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
    python_on_path = "python.exe"
    detached: ClassVar[dict[str, Any]] = {"creationflags": 0x200}  # CREATE_NEW_PROCESS_GROUP

    @cached_property
    def shell(self) -> shells.Shell:
        import psutil

        ancestors = []
        with suppress(psutil.Error):
            for parent in psutil.Process().parents():
                ancestors.append(parent.cmdline())
        return shells.nearest(ancestors)

    def split(self, text: str) -> list[str]:
        words = shlex.shlex(text, posix=True)
        words.whitespace_split = True
        # A backslash belongs to a path.
        words.commenters = words.escape = ""
        return list(words)

    def mend_programs(self, environment: Path) -> None:
        """Python 3.7 finds a program's zip only at the very end of the file, and uv puts it in the middle."""
        import zipfile

        for program in (environment / self.scripts_folder).glob("*.exe"):
            with suppress(zipfile.BadZipFile, KeyError), zipfile.ZipFile(program) as inner:
                script = inner.read("__main__.py")
                if not program.read_bytes()[-_ZIP_END_BYTES:].startswith(_ZIP_END):
                    with program.open("ab") as file:
                        file.write(_zipped(script))

    def connections_of(self, pids: Sequence[int]) -> list[Any]:
        """Windows lists the whole machine's for each question, so it gets only one."""
        import psutil

        return [connection for connection in psutil.net_connections("tcp") if connection.pid in pids]

    def conda_libraries(self, prefix: Path) -> list[Path]:
        return [prefix / "Library/bin"] if (prefix / "conda-meta").is_dir() else []

    def prepare_conda_python(self, prefix: Path) -> None:
        # Python 3.7 looks for OpenSSL on the PATH, and `import ssl` fails without it.
        (prefix / "Lib/sitecustomize.py").write_text(_CONDA_SITECUSTOMIZE, encoding="utf-8")

    def write_launcher(self, stem: Path) -> None:
        """Trainers look only for an `.exe`."""
        script = f"import os, runpy\nrunpy.run_path(os.environ[{LAUNCHER_SCRIPT!r}], run_name='__main__')\n"
        stem.with_suffix(".exe").write_bytes(windows_program(script))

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


def of_any_length(path: Path) -> Path:
    """The same place, in the form that Windows lets pass 260 characters. Files in .NET and TensorFlow do."""
    if os.name != "nt" or str(path).startswith("\\\\?\\"):
        return path
    whole = os.path.abspath(path)  # noqa: PTH100 (that form allows no `..`)
    return Path(rf"\\?\UNC{whole[1:]}" if whole.startswith("\\\\") else rf"\\?\{whole}")


def windows_program(script: str) -> bytes:
    """An `.exe` that runs this script on our Python, made as pip does: a stub, a shebang and a zip."""
    import distlib

    stub = Path(distlib.__file__).with_name("t64.exe").read_bytes()
    return stub + f'#!"{sys.executable}"\n'.encode() + _zipped(script.encode())


def _zipped(script: bytes) -> bytes:
    import zipfile

    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as members:
        members.writestr("__main__.py", script)
    return archive.getvalue()


def _write_shell_launcher(path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f'#!/bin/sh\nexec "${LAUNCHER_PYTHON}" -I -S "${LAUNCHER_SCRIPT}" "$@"\n')
    path.chmod(0o755)
