"""The name that a user gave one half, parsed once: `local`, a release, a git ref or a path."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from compat_harness.compatibility import catalog
from compat_harness.compatibility.rows import PackageRelease, TrainerRelease

LOCAL = "local"
GIT_PREFIX = "git:"


@dataclass(frozen=True)
class Name:
    # As typed, which is how reports show it.
    text: str
    is_local: bool = field(default=False, compare=False)
    ref: str | None = field(default=None, compare=False)
    path: Path | None = field(default=None, compare=False)

    def __str__(self) -> str:
        return self.text

    @property
    def argument(self) -> str:
        """What to type to get this half again, from any folder."""
        return str(self.path) if self.path and not self.ref else self.text


@dataclass(frozen=True)
class TrainerName(Name):
    """At most one field beside `text` is set. With none, it is a version that the catalogue lacks, or a typo."""

    release: TrainerRelease | None = field(default=None, compare=False)

    @property
    def canonical(self) -> str:
        """The same text for every name of one release."""
        if self.is_local:
            return LOCAL
        return self.release.version if self.release else self.text.strip()


@dataclass(frozen=True)
class PackageName(Name):
    """A plain word could be a ref, a release and a path. The first of those that exists is meant."""

    release: PackageRelease | None = field(default=None, compare=False)

    @property
    def canonical(self) -> str:
        """The same text for every name of one release."""
        if self.is_local:
            return LOCAL
        return self.release.tag if self.release else self.text.strip()


def parse_trainer(text: str) -> TrainerName:
    word = text.strip()
    if word.lower() == LOCAL:
        return TrainerName(text, is_local=True)
    if word.lower().startswith(GIT_PREFIX):
        return TrainerName(text, ref=word[len(GIT_PREFIX) :])
    if release := catalog.find_trainer(word):
        return TrainerName(text, release=release)
    if _forces_a_path(word) or "/" in word or _exists(word):
        return TrainerName(text, path=_absolute(word))
    return TrainerName(text)


def parse_package(text: str) -> PackageName:
    word = text.strip()
    if word.lower() == LOCAL:
        return PackageName(text, is_local=True)
    if word.lower().startswith(GIT_PREFIX):
        ref = word[len(GIT_PREFIX) :]
        return PackageName(text, ref=ref, release=catalog.find_package(ref))
    if _forces_a_path(word):
        return PackageName(text, path=_absolute(word))
    path = _absolute(word) if _exists(word) else None
    return PackageName(text, ref=word, release=catalog.find_package(word), path=path)


def _forces_a_path(word: str) -> bool:
    """No git ref can start like this, or hold a backslash."""
    return word.startswith((".", "~", "/")) or "\\" in word or Path(word).is_absolute()


def _exists(word: str) -> bool:
    # Unlike pathlib, this answers for a name that is too long to be a file's.
    return bool(word) and os.path.exists(word)  # noqa: PTH110


def _absolute(word: str) -> Path:
    return Path(os.path.expanduser(word)).absolute()  # noqa: PTH111 (pathlib raises for an unknown user)
