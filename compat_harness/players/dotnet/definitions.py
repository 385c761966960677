"""A package's .asmdef and .asmref files."""

import graphlib
import json
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath
from typing import Any

from compat_harness.errors import BrokenCSharp, SetupError
from compat_harness.players.dotnet import response_files
from compat_harness.players.dotnet.compiler_settings import CompilerSettings
from compat_harness.players.dotnet.imported import Imported
from compat_harness.system.decoding import decoded

_PLATFORM = "LinuxStandalone64"
_LISTS_OF_NAMES = (
    "references",
    "precompiledReferences",
    "includePlatforms",
    "excludePlatforms",
    "defineConstraints",
    "optionalUnityReferences",
)


@dataclass(frozen=True, eq=False)
class Definition:
    """An .asmdef file."""

    path: PurePosixPath
    fields: dict[str, Any]
    guid: str | None
    dialect: CompilerSettings

    @property
    def name(self) -> str:
        return str(self.fields["name"])

    def items(self, key: str) -> list[Any]:
        return list(self.fields.get(key) or [])

    @cached_property
    def options(self) -> response_files.Options:
        """A response file beside it takes the place of the project's."""
        own = str(self.path.with_name(response_files.NAME))
        return response_files.read(self.dialect.tree, own) if self.dialect.tree.paths(own) else self.dialect.options

    @cached_property
    def defines(self) -> tuple[str, ...]:
        by_version = (
            entry["define"]
            for entry in self.items("versionDefines")
            if entry.get("define")
            and self.dialect.has(entry.get("name", ""), entry.get("expression", ""), str(self.path))
        )
        return (*self.dialect.defines, *self.options.defines, *by_version)

    @property
    def is_in_player(self) -> bool:
        included = self.items("includePlatforms") or [_PLATFORM]
        if _PLATFORM not in included or _PLATFORM in self.items("excludePlatforms"):
            return False
        if "TestAssemblies" in self.items("optionalUnityReferences"):
            return False
        return all(map(self._holds, filter(None, self.items("defineConstraints"))))

    def is_called(self, reference: str) -> bool:
        return reference == self.name or reference.lower() == f"guid:{self.guid}".lower()

    def refers_to(self, other: "Definition") -> bool:
        return any(map(other.is_called, self.items("references")))

    def _holds(self, constraint: str) -> bool:
        terms = [term.strip() for term in constraint.split("||")]
        return any(term[1:] not in self.defines if term.startswith("!") else term in self.defines for term in terms)


def by_folder(files: Imported, dialect: CompilerSettings) -> dict[PurePosixPath, Definition]:
    """The assembly of each folder that has an .asmdef or an .asmref."""
    claims: dict[PurePosixPath, str] = {}
    for path in (path for path in files.paths if path.endswith((".asmdef", ".asmref"))):
        if (first := claims.setdefault(PurePosixPath(path).parent, path)) != path:
            raise BrokenCSharp(f"{first} and {path} are in one folder, which Unity refuses.", fix="Move one of them.")
    defined = {folder: _defined(files, path, dialect) for folder, path in claims.items() if path.endswith(".asmdef")}
    definitions = list(defined.values())
    return {folder: defined.get(folder) or _referred_to(files, path, definitions) for folder, path in claims.items()}


def in_order(definitions: list[Definition]) -> list[Definition]:
    """Each comes after those that it references."""
    by_name: dict[str, Definition] = {}
    for definition in definitions:
        if first := by_name.get(definition.name):
            message = f"{first.path} and {definition.path} both define the assembly {definition.name}."
            raise BrokenCSharp(message, fix="Rename one of them.")
        by_name[definition.name] = definition
    references = {one.name: [other.name for other in definitions if one.refers_to(other)] for one in definitions}
    try:
        return [by_name[name] for name in graphlib.TopologicalSorter(references).static_order()]
    except graphlib.CycleError as error:
        circle = ", ".join(str(by_name[name].path) for name in error.args[1][1:])
        raise BrokenCSharp(f"These assemblies reference each other: {circle}.", fix="Remove one reference.") from error


def _defined(files: Imported, path: str, dialect: CompilerSettings) -> Definition:
    fields = _json(files, path)
    if not _is_definition(fields):
        raise SetupError(
            f"{path} is not an assembly definition that can be read, at {files.tree.label}.",
            fix="Give it a `name` of letters, digits, dots and dashes, and lists where Unity expects lists.",
        )
    definition = Definition(PurePosixPath(path), fields, files.setting(path, "guid"), dialect)
    if definition.items("includePlatforms") and definition.items("excludePlatforms"):
        raise BrokenCSharp(f"{path} both includes and excludes platforms, which Unity refuses.", fix="Empty one list.")
    references = list(filter(None, definition.items("references")))
    if twice := next((name for name in references if references.count(name) > 1), None):
        raise BrokenCSharp(f"{path} references {twice} twice, which Unity refuses.", fix="Remove one of the two.")
    return definition


def _referred_to(files: Imported, path: str, definitions: list[Definition]) -> Definition:
    fields = _json(files, path)
    reference = str(fields.get("reference")) if isinstance(fields, dict) else ""
    found = next((definition for definition in definitions if definition.is_called(reference)), None)
    if found is None:
        raise SetupError(
            f"{path} adds its folder to an assembly that the package does not define, {reference}.",
            fix="Mend its `reference`. If another package defines that assembly, use --player=unity.",
        )
    return found


def _json(files: Imported, path: str) -> Any:
    try:
        return json.loads(decoded(files.read(path)))
    except (ValueError, RecursionError) as error:
        raise SetupError(f"{path} is not valid JSON at {files.tree.label}: {error}.", fix="Mend that file.") from error


def _is_definition(fields: Any) -> bool:
    # The name becomes a file's.
    if not isinstance(fields, dict) or not re.fullmatch(r"\w[\w. -]*", str(fields.get("name", ""))):
        return False
    for key, kind in (*dict.fromkeys(_LISTS_OF_NAMES, str).items(), ("versionDefines", dict)):
        items = fields.get(key) or []
        if not isinstance(items, list) or not all(isinstance(item, kind) for item in items):
            return False
    return all(isinstance(value, str) for entry in fields.get("versionDefines") or [] for value in entry.values())
