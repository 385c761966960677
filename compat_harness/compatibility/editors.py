"""Whether a package compiles in a Unity Editor, and with the libraries that a project has."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml

from compat_harness.compatibility.catalog import PackageRelease
from compat_harness.compatibility.incompatibility import Incompatibility
from compat_harness.compatibility.versions import is_within, numbers
from compat_harness.results import Reason

TOO_OLD = "editor-too-old"


@dataclass(frozen=True)
class CompileFault:
    """A row of `editors.yaml`."""

    name: str
    since: str
    mended_in: str
    breaks_from: str
    file: str
    has: str
    sign: str
    message: str
    fix: str
    source: str
    library: str | None = None
    lacks: str | None = None

    def is_in(self, version: str, text: str | None) -> bool:
        """A copy's own text outranks its version, since people mend a copy and keep the version."""
        if text is None:
            return is_within(version, self.since, self.mended_in)
        return self.has in text and not (self.lacks and self.lacks in text)


def problems(
    package: PackageRelease,
    editor: str | None,
    libraries: Mapping[str, str],
    read: Callable[[str], str | None] = lambda path: None,
) -> list[Incompatibility]:
    """`libraries` has versions by package name. `read` gives a file of the package, where its source is at hand."""
    found = []
    if is_new_enough(editor, package.minimum_unity) is False:
        needed = f"Unity {package.minimum_unity} or later"
        message = f"Package {package.version} needs {needed}, and the project has {editor}."
        found.append(_broken(TOO_OLD, message, f"Move the project to {needed}, or use an earlier package."))
    for row in rows():
        own = libraries.get(row.library) if row.library else editor
        if is_new_enough(own, row.breaks_from) and row.is_in(package.version, read(row.file)):
            place = f"with {row.library}" if row.library else "in Unity"
            message = f"Package {package.version} does not compile {place} {own}. {row.message}"
            found.append(_broken(row.name, message, row.fix, row.source))
    return found


def is_new_enough(editor: str | None, minimum: str) -> bool | None:
    """Compares the first two numbers, as in `2022.3`. None if either version is unknown."""
    own, wanted = numbers(editor or ""), numbers(minimum)
    return None if own is None or wanted is None else own[:2] >= wanted[:2]


@cache
def rows() -> list[CompileFault]:
    table = yaml.load(Path(__file__).with_name("editors.yaml").read_bytes(), yaml.CSafeLoader)
    return [CompileFault(**row) for row in table]


def _broken(name: str, message: str, fix: str, source: str | None = None) -> Incompatibility:
    return Incompatibility(name, "project", Reason.PROJECT_BROKEN, message, fix, source=source)
