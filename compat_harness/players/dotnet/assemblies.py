"""Divides a package's C# into the assemblies that Unity would make for a player."""

import graphlib
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from typing import Any

from compat_harness.errors import BrokenCSharp, SetupError
from compat_harness.players.dotnet.dialect import Dialect
from compat_harness.players.dotnet.roslyn import Assembly
from compat_harness.source import places
from compat_harness.source.trees import Tree

# Where Unity puts scripts that no .asmdef claims.
PROJECT_ASSEMBLY = "Assembly-CSharp"
# Without these defines, ray sensors would see nothing in silence. With them, a ray is a gap that is reported.
_ENGINE_MODULES = ("com.unity.modules.physics", "com.unity.modules.physics2d")
_PLATFORM = "LinuxStandalone64"
# We stand in for gRPC and what it needs, and the last is for tests.
_UNUSED_PLUGINS = ("Grpc.Core", "System.Interactive.Async", "System.IO.Abstractions.TestingHelpers")


@dataclass(frozen=True)
class _Definition:
    """An .asmdef file."""

    path: PurePosixPath
    fields: dict[str, Any]
    guid: str | None

    @property
    def name(self) -> str:
        return str(self.fields["name"])

    def items(self, key: str) -> list[Any]:
        return list(self.fields.get(key) or [])

    def defines(self, dialect: Dialect) -> tuple[str, ...]:
        modules = [entry for entry in self.items("versionDefines") if entry.get("name") in _ENGINE_MODULES]
        return (*dialect.defines, *(entry["define"] for entry in modules if entry.get("define")))

    def is_in_player(self, dialect: Dialect) -> bool:
        if _PLATFORM not in (self.items("includePlatforms") or [_PLATFORM]) or _PLATFORM in self.items(
            "excludePlatforms"
        ):
            return False
        if "TestAssemblies" in self.items("optionalUnityReferences"):
            return False
        return all(_holds(constraint, self.defines(dialect)) for constraint in self.items("defineConstraints"))

    def refers_to(self, other: "_Definition") -> bool:
        return other.name in self.items("references") or f"GUID:{other.guid}" in self.items("references")


def of_package(tree: Tree, project_scripts: Sequence[str] = ()) -> list[Assembly]:
    """Each assembly comes after those that it references."""
    dialect = Dialect.of(tree)
    paths = imported_paths(tree)
    definitions = [_read_definition(tree, path) for path in paths if path.endswith(".asmdef")]
    scripts: dict[str, list[str]] = {PROJECT_ASSEMBLY: list(project_scripts)}
    for path in (PurePosixPath(path) for path in paths if path.endswith(".cs")):
        above = [definition for definition in definitions if definition.path.parent in path.parents]
        nearest = max(above, key=lambda definition: len(definition.path.parts), default=None)
        if nearest is None and "Editor" not in path.parts:
            scripts[PROJECT_ASSEMBLY].append(str(path))
        elif nearest is not None and nearest.is_in_player(dialect):
            scripts.setdefault(nearest.name, []).append(str(path))

    def assembly(name: str, references: Sequence[_Definition]) -> Assembly:
        sources = {path: _read(tree, path) for path in sorted(scripts[name])}
        names = tuple(reference.name for reference in references)
        return Assembly(name, sources, names, dialect.defines, dialect.language, ours=False)

    compiled = _in_order([definition for definition in definitions if definition.name in scripts])
    assemblies = [
        replace(
            assembly(definition.name, [other for other in compiled if definition.refers_to(other)]),
            defines=definition.defines(dialect),
            allow_unsafe=bool(definition.fields.get("allowUnsafeCode")),
        )
        for definition in compiled
    ]
    if scripts[PROJECT_ASSEMBLY]:
        assemblies.append(replace(assembly(PROJECT_ASSEMBLY, compiled), excerpt=True))
    return assemblies


def imported_paths(tree: Tree) -> list[str]:
    """The files of the package's runtime, less those that Unity ignores."""
    paths = tree.paths(_root(tree))
    return [path for path in paths if not any(part.startswith(".") or part.endswith("~") for part in path.split("/"))]


def plugins(tree: Tree) -> dict[str, bytes]:
    """The managed libraries that the package ships and that we use, by name."""
    paths = [PurePosixPath(path) for path in tree.paths(str(PurePosixPath(_root(tree)).with_name("Plugins")))]
    managed = [path for path in paths if path.suffix == ".dll" and "runtimes" not in path.parts]
    contents = {path.stem: tree.read(str(path)) or b"" for path in managed if path.stem not in _UNUSED_PLUGINS}
    # A Git LFS pointer or a native library lacks this signature of .NET's metadata.
    return {name: content for name, content in contents.items() if b"BSJB" in content}


def _root(tree: Tree) -> str:
    return places.first_present(tree, places.CSHARP_ROOTS) or places.CSHARP_ROOTS[0]


def _read(tree: Tree, path: str) -> bytes:
    content = tree.read(path)
    if content is None:
        raise SetupError(f"{path} cannot be read at {tree.label}.", fix="Fetch the whole revision, then run again.")
    return content


def _read_definition(tree: Tree, path: str) -> _Definition:
    try:
        fields = json.loads(_read(tree, path))
    except (ValueError, RecursionError) as error:
        raise SetupError(f"{path} is not valid JSON at {tree.label}: {error}.", fix="Mend that file.") from error
    if not _is_definition(fields):
        raise SetupError(
            f"{path} is not an assembly definition that can be read, at {tree.label}.",
            fix="Give it a `name` of letters, digits, dots and dashes, and lists where Unity expects lists.",
        )
    guid = re.search(r"^guid: (\w+)", tree.text(f"{path}.meta") or "", re.MULTILINE)
    return _Definition(PurePosixPath(path), fields, guid[1] if guid else None)


def _is_definition(fields: Any) -> bool:
    # The name becomes a file's.
    if not isinstance(fields, dict) or not re.fullmatch(r"\w[\w. -]*", str(fields.get("name", ""))):
        return False
    kinds = dict.fromkeys(("references", "includePlatforms", "excludePlatforms", "defineConstraints"), str)
    for key, kind in (*kinds.items(), ("optionalUnityReferences", str), ("versionDefines", dict)):
        items = fields.get(key) or []
        if not isinstance(items, list) or not all(isinstance(item, kind) for item in items):
            return False
    return True


def _holds(constraint: str, defines: Sequence[str]) -> bool:
    terms = [term.strip() for term in constraint.split("||")]
    return any(term[1:] not in defines if term.startswith("!") else term in defines for term in terms)


def _in_order(definitions: list[_Definition]) -> list[_Definition]:
    by_name: dict[str, _Definition] = {}
    for definition in definitions:
        if first := by_name.get(definition.name):
            message = f"{first.path} and {definition.path} both define the assembly {definition.name}."
            raise BrokenCSharp(message, fix="Rename one of them.")
        by_name[definition.name] = definition
    needs = {one.name: [other.name for other in definitions if one.refers_to(other)] for one in definitions}
    try:
        return [by_name[name] for name in graphlib.TopologicalSorter(needs).static_order()]
    except graphlib.CycleError as error:
        circle = ", ".join(str(by_name[name].path) for name in error.args[1][1:])
        raise BrokenCSharp(f"These assemblies reference each other: {circle}.", fix="Remove one reference.") from error
