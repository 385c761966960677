"""The requirements surface: the Unity, the Python and the other packages that a release needs."""

import json
from collections.abc import Callable, Iterator

from packaging.requirements import InvalidRequirement, Requirement
from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.utils import canonicalize_name
from packaging.version import Version

from compat_harness.compatibility.versions import numbers
from compat_harness.declarations import manifest
from compat_harness.declarations.python import packaging as setup
from compat_harness.diff.finding import Finding, Level, unread
from compat_harness.diff.revision import Revision
from compat_harness.errors import SetupError, Unreadable
from compat_harness.source import places
from compat_harness.source.places import EXTENSIONS
from compat_harness.source.source_files import SourceFiles
from compat_harness.system.text import listed

_DIRECTION = "old installations with new release"
_OWN_DISTRIBUTIONS = {"ml-agents-envs": "mlagents-envs", "ml-agents": "mlagents", "gym-unity": "gym-unity"}
_OPTIONAL = "(optional)"
_ADD_IT = "If the project needs it, add it to the project's manifest."
_LATER_THAN_ANY = Version("9999")

# The versions of one requirement, by the marker under which they hold. Empty means always.
_ByMarker = dict[str, SpecifierSet]
_Rule = Callable[[Revision, Revision, str], Iterator[Finding]]


def compare(old: Revision, new: Revision) -> Iterator[Finding]:
    parts: list[tuple[str, _Rule]] = []
    for package in (places.PACKAGE, EXTENSIONS):
        if _has_package(old, package) and _has_package(new, package):
            parts += [(package, _minimum_unity), (package, _unity_packages)]
    for folder, distribution in _OWN_DISTRIBUTIONS.items():
        was_there, is_there = (bool(revision.python.paths(folder)) for revision in (old, new))
        if was_there and is_there:
            parts += [(folder, _python_bounds), (folder, _python_packages)]
        elif was_there and new.python.paths(places.ENVS_DISTRIBUTION) and not new.python.is_submodule(folder):
            message = f"{distribution} is no longer a distribution of its own."
            yield _finding("break", "distribution-removed", message, folder, f"Uninstall {distribution}.")
    for name, rule in parts:
        try:
            yield from list(rule(old, new, name))
        except SetupError as error:
            yield unread("requirements", f"the requirements of {name}", f"{old.label} or {new.label}", error.message)


def _has_package(revision: Revision, package: str) -> bool:
    """Before 0.14 there was no package. True if the source is unavailable, so that it is reported as unread."""
    files = revision.package.files
    if files is None:
        return package == places.PACKAGE
    return bool(files.paths(package)) or files.is_submodule(package)


def _minimum_unity(old: Revision, new: Revision, package: str) -> Iterator[Finding]:
    before, after = (_unity_of(revision, package) for revision in (old, new))
    # The extensions need no finding of their own while they follow the main package.
    if before == after or (package == EXTENSIONS and after == new.package.minimum_unity.value):
        return
    message = f"{package} now needs Unity {after} or later, where it needed {before}."
    where = f"{package}/package.json"
    if (numbers(after) or ()) > (numbers(before) or ()):
        yield _finding("break", "minimum-unity", message, where, f"Upgrade the project to Unity {after} or later.")
    else:
        yield _finding("info", "minimum-unity", message, where)


def _unity_of(revision: Revision, package: str) -> str:
    if revision.package.files is None:
        return revision.package.minimum_unity.required()
    revision.csharp.require(package)
    return manifest.minimum_unity(revision.csharp, package)[0]


def _unity_packages(old: Revision, new: Revision, package: str) -> Iterator[Finding]:
    before, after = (_dependencies(revision.csharp, package) for revision in (old, new))
    where = f"{package}/package.json"
    for name in sorted({*before, *after} - {places.PACKAGE}):
        was, now = before.get(name), after.get(name)
        if now is None:
            yield _finding("warning", "dependency-removed", f"{package} no longer depends on {name}.", where, _ADD_IT)
        elif was is None:
            yield _finding("info", "dependency-added", f"{package} now depends on {name} {now}.", where)
        elif was != now:
            message = f"{package} now depends on {name} {now}, where it was {was}."
            became_optional = now.endswith(_OPTIONAL) and not was.endswith(_OPTIONAL)
            action = _ADD_IT if became_optional else "If the project's manifest names it, update it there."
            yield _finding("warning", "dependency-changed", message, where, action)


def _dependencies(files: SourceFiles, package: str) -> dict[str, str]:
    """With the optional ones, which switch a feature on through an assembly's `versionDefines`."""
    files.require(package)
    optional: dict[str, str] = {}
    for path in files.paths(f"{package}/Runtime"):
        if path.endswith(".asmdef"):
            try:
                defines = json.loads(files.code(path)).get("versionDefines", [])
                optional |= {define["name"]: f"{define['expression']} {_OPTIONAL}" for define in defines}
            except (ValueError, AttributeError, KeyError, TypeError) as error:
                raise Unreadable(f"{path} is not a valid assembly definition.") from error
    return optional | manifest.dependencies(files, package)[0]


def _python_bounds(old: Revision, new: Revision, folder: str) -> Iterator[Finding]:
    (before, _), (after, where) = (setup.python_bounds(revision.python, folder) for revision in (old, new))
    try:
        was, now = SpecifierSet(before), SpecifierSet(after)
    except InvalidSpecifier as error:
        raise Unreadable(f"{error}.") from error
    if was == now:
        return
    name = _OWN_DISTRIBUTIONS[folder]
    message = f"{name} now needs Python {_shown(now)}, where it needed {_shown(was)}."
    if _is_narrower(was, now):
        yield _finding("break", "python-bounds", message, where, f"Use a Python that fits {_shown(now)}.")
    else:
        yield _finding("info", "python-bounds", message, where)


def _python_packages(old: Revision, new: Revision, folder: str) -> Iterator[Finding]:
    (before, _), (after, where) = (_requirements(revision.python, folder) for revision in (old, new))
    distribution = _OWN_DISTRIBUTIONS[folder]
    for name in sorted({*before, *after} - set(_OWN_DISTRIBUTIONS.values())):
        was, now = before.get(name, {}), after.get(name, {})
        if was == now:
            continue
        if not now:
            yield _finding("info", "requirement-removed", f"{distribution} no longer requires {name}.", where)
        elif not was:
            yield _finding("info", "requirement-added", f"{distribution} now requires {name} {_described(now)}.", where)
        else:
            # Of several markers, those that kept their versions need no mention.
            gone, fresh = dict(was.items() - now.items()) or was, dict(now.items() - was.items()) or now
            message = f"{distribution} now requires {name} {_described(fresh)}, where it took {_described(gone)}."
            narrower = any(_is_narrower(a, b) for a in gone.values() for b in fresh.values())
            action = "Upgrade in a fresh environment, or let pip replace these packages." if narrower else None
            yield _finding("warning" if narrower else "info", "requirement-changed", message, where, action)


def _requirements(files: SourceFiles, folder: str) -> tuple[dict[str, _ByMarker], str | None]:
    """By name."""
    lines, where = setup.requirements(files, folder)
    found: dict[str, _ByMarker] = {}
    for line in lines:
        try:
            requirement = Requirement(line)
        except InvalidRequirement as error:
            raise Unreadable(f"{where} has the invalid requirement {line!r}.") from error
        by_marker = found.setdefault(canonicalize_name(requirement.name), {})
        marker = str(requirement.marker or "")
        by_marker[marker] = _simplest(by_marker.get(marker, SpecifierSet()) & requirement.specifier)
    return found, where


def _simplest(versions: SpecifierSet) -> SpecifierSet:
    """An exact version makes any other bounds redundant."""
    exact = [each for each in versions if each.operator == "==" and "*" not in each.version]
    return SpecifierSet(str(exact[0])) if len(exact) == 1 else versions


def _described(by_marker: _ByMarker) -> str:
    forms = (_shown(versions) + (f" if {marker}" if marker else "") for marker, versions in by_marker.items())
    return listed(sorted(forms))


def _shown(versions: SpecifierSet) -> str:
    """The lower bound first."""
    return ",".join(sorted(map(str, versions), reverse=True)) or "(any version)"


def _is_narrower(was: SpecifierSet, now: SpecifierSet) -> bool:
    """Whether some version fitted and no longer does. One at or just past a bound would show it."""
    samples = [Version("0"), _LATER_THAN_ANY]
    for specifier in (*was, *now):
        if specifier.operator != "===":
            bound = Version(specifier.version.removesuffix(".*"))
            samples += [bound, Version(f"{bound.base_version}.0.0.1")]
    return any(was.contains(sample) and not now.contains(sample) for sample in samples)


def _finding(level: Level, kind: str, message: str, where: str | None, action: str | None = None) -> Finding:
    return Finding(level, "requirements", kind, message, where, _DIRECTION if action else None, action, action)
