"""Ranges of Python versions, and the choice that `--interpreter` makes among them."""

import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from compat_harness.errors import UsageError
from compat_harness.trainers import interpreters
from compat_harness.trainers.interpreters import Interpreter

_KNOWN_VERSIONS = [f"3.{minor}.{patch}" for minor in range(7, 20) for patch in range(30)]
_FIX = "Give a version such as 3.9 or 3.10.12, a range such as '>=3.9', or the path of a CPython 3.7 or later."


@dataclass(frozen=True)
class Choice:
    """A range of versions, and the one interpreter where the user named a program."""

    versions: str
    named: Interpreter | None = None


def choose(text: str) -> Choice:
    text = text.strip()
    if version := re.fullmatch(r"(?:python ?)?(\d+)\.(\d+)(\.\d+)?", text, re.I):
        major, minor, patch = version.groups()
        choice = Choice(f"=={major}.{minor}{patch}" if patch else f">={major}.{minor},<{major}.{int(minor) + 1}")
    elif text.startswith(("<", ">", "=", "~=", "!=")):
        choice = Choice(text.replace(" ", ""))
    else:
        program = shutil.which(text)
        named = interpreters.at(Path(program).absolute()) if program else None
        if named is None:
            raise UsageError(f"--interpreter: {text!r} is neither a version nor a Python that runs.", fix=_FIX)
        choice = Choice(f"=={named.version}", named)
    if not versions_in(choice.versions):
        raise UsageError(f"--interpreter: no environment can be made on Python {choice.versions}.", fix=_FIX)
    return choice


def versions_in(bounds: str) -> set[str]:
    """Empty for text that is not a range."""
    from packaging.specifiers import InvalidSpecifier, SpecifierSet

    try:
        return set(SpecifierSet(bounds).filter(_KNOWN_VERSIONS))
    except InvalidSpecifier:
        return set()


def narrowed(preferred: str, required: str) -> str:
    """The part of the preferred range that meets the required one. If there is no such part, the required one."""
    liked, allowed = versions_in(preferred), versions_in(required)
    if liked <= allowed:
        return preferred
    if allowed <= liked or not liked & allowed:
        return required
    return f"{preferred},{required}"
