"""What `--with` adds to a trainer's environment: requirements, archives, and folders of the user's."""

import datetime
import hashlib
import os
import re
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from compat_harness.errors import UsageError
from compat_harness.source.trees import FolderTree
from compat_harness.system.secrets import MASK, redacted
from compat_harness.trainers import sources
from compat_harness.trainers.sources import Sources

_PROJECT_FILES = ("pyproject.toml", "setup.py")
# These decide what else a folder needs, so a change to one calls for a new environment.
_REQUIREMENT_FILES = (*_PROJECT_FILES, "setup.cfg", "requirements*.txt")
_ARCHIVE_SUFFIXES = (".whl", ".tar.gz", ".zip")
_GENERATED_ANYWHERE = (".*", "__pycache__", "*.egg-info")
_GENERATED_AT_THE_TOP = ("build", "dist", "results", "compat-results")
_SIGNS_OF_AN_ENVIRONMENT = ("pyvenv.cfg", "conda-meta")
_REMOTE_URL = re.compile(r"\b(git\+\w+|https?)://")
_FIX = "Give a requirement such as 'numpy<1.24', a wheel, or a folder with a setup.py or pyproject.toml."


@dataclass(frozen=True)
class Extra:
    text: str  # As the user gave it, less any secret. Only `requirement` has that.
    # Changes when the environment must be made anew.
    key: str
    # What the installer is asked for. A folder has none: it is installed from a copy of its `sources`.
    requirement: str | None = None
    sources: Sources | None = None

    @property
    def identity(self) -> str:
        return self.sources.digest if self.sources else self.key


def parse(text: str) -> Extra:
    text = text.strip()
    if not text:
        raise UsageError("--with is empty.", fix=_FIX)
    if MASK in text:
        raise UsageError(
            f"--with: {text} comes from a report, which holds no secrets.",
            fix=f"Put the credentials in place of {MASK}.",
        )
    if _REMOTE_URL.search(text):
        return _requirement(text)
    path = _path_in(text)
    if any((path / name).is_file() for name in _PROJECT_FILES):
        return _folder(text, path)
    if path.name.endswith(_ARCHIVE_SUFFIXES):
        return _archive(text, path)
    if path.suffix == ".txt":
        raise UsageError(f"--with: {text} is a list of requirements.", fix="Give each of them a --with of its own.")
    if "@" in text or "/" in text or os.sep in text or text.startswith("."):
        problem = "has no setup.py or pyproject.toml" if path.is_dir() else "is not a folder"
        raise UsageError(f"--with: {path} {problem}.", fix=_FIX)
    return _requirement(text)


def _path_in(text: str) -> Path:
    """An installer would build a `file:` URL in place, so that is taken as a path too."""
    if url := re.fullmatch(r"(?:[\w.-]+\s*@\s*)?file:(?://(?:localhost)?)?(.+)", text):
        from urllib.request import url2pathname

        return Path(url2pathname(url[1]))
    return Path(os.path.expanduser(text))  # noqa: PTH111 (pathlib's raises for an unknown user)


def _folder(text: str, folder: Path) -> Extra:
    copy = sources.read(FolderTree(folder, text), _own_files(folder))
    requirements = hashlib.sha256()
    for name in sorted(copy.files):
        if _matches(name, _REQUIREMENT_FILES):
            requirements.update(copy.files[name])
    return Extra(text, f"the folder {folder.resolve().name} ({requirements.hexdigest()[:12]})", sources=copy)


def _archive(text: str, file: Path) -> Extra:
    if not file.is_file():
        raise UsageError(f"--with: there is no file {file}.", fix=_FIX)
    file = file.resolve()
    status = file.stat()
    return Extra(text, f"{file} ({status.st_size} bytes, saved at {status.st_mtime_ns})", file.as_uri())


def _requirement(text: str) -> Extra:
    from packaging.requirements import InvalidRequirement, Requirement

    shown = redacted(text)
    try:
        bounds = [] if _REMOTE_URL.match(text) else list(Requirement(text).specifier)
    except InvalidRequirement as error:
        raise UsageError(f"--with: {shown!r} is neither a requirement nor a folder.", fix=_FIX) from error
    if any(bound.operator == "==" and "*" not in bound.version for bound in bounds):
        return Extra(shown, shown, text)
    # An open range or a URL may give other code tomorrow, so today's environment must not be used then.
    return Extra(shown, f"{shown} as of {datetime.date.today()}", text)


def _own_files(top: Path) -> list[str]:
    """Without what tools generate. Links are followed, as Python follows them, but never round in a circle."""
    files = []
    for parent, subfolders, names in os.walk(top, followlinks=True):
        folder = Path(parent)
        if folder.is_symlink() and folder.resolve() in [up.resolve() for up in folder.parents] and folder != top:
            subfolders.clear()
            continue
        generated = _GENERATED_ANYWHERE + (_GENERATED_AT_THE_TOP if folder == top else ())
        subfolders[:] = [
            name for name in subfolders if not _matches(name, generated) and not _is_environment(folder / name)
        ]
        files += [(folder / name).relative_to(top).as_posix() for name in names]
    return files


def _is_environment(folder: Path) -> bool:
    return any((folder / sign).exists() for sign in _SIGNS_OF_AN_ENVIRONMENT)


def _matches(name: str, patterns: tuple[str, ...]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)
