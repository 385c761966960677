"""Divides a package's C# into the assemblies that Unity would make for a player."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from compat_harness.errors import SetupError
from compat_harness.players.dotnet import definitions, references
from compat_harness.players.dotnet.compiler_settings import CompilerSettings
from compat_harness.players.dotnet.definitions import Definition
from compat_harness.players.dotnet.imported import Imported
from compat_harness.players.dotnet.response_files import Options
from compat_harness.players.dotnet.roslyn import Assembly
from compat_harness.source import manifests
from compat_harness.source.trees import Tree

# Where Unity puts scripts that no .asmdef claims.
PROJECT_ASSEMBLY = "Assembly-CSharp"


def of_package(tree: Tree) -> list[Assembly]:
    return divided(Imported(tree), CompilerSettings.of(tree))


def divided(files: Imported, dialect: CompilerSettings, project_scripts: Sequence[str] = ()) -> list[Assembly]:
    """Each assembly comes after those that it references."""
    owners = definitions.by_folder(files, dialect)
    sources: dict[Definition, dict[str, bytes]] = {definition: {} for definition in owners.values()}
    in_player = [definition for definition in sources if definition.is_in_player]
    loose = []
    for path in (PurePosixPath(path) for path in files.paths if path.endswith(".cs")):
        owner = next((owners[folder] for folder in path.parents if folder in owners), None)
        if owner in in_player:
            sources[owner][str(path)] = files.read(str(path))
        elif owner is None and path.is_relative_to(files.runtime) and "Editor" not in path.parts:
            loose.append(str(path))
    if loose and manifests.of_package(files.tree):
        raise SetupError(
            f"No .asmdef claims {loose[0]}, and Unity compiles no such script in a package.",
            fix=f"Put the package's .asmdef and its .meta back in {files.runtime}.",
        )

    compiled = definitions.in_order([definition for definition in in_player if sources[definition]])
    assemblies = [
        replace(
            _assembly(definition.name, sources[definition], dialect, definition.options),
            references=tuple(other.name for other in compiled if definition.refers_to(other)),
            defines=definition.defines,
            allow_unsafe=bool(definition.fields.get("allowUnsafeCode")) or definition.options.allow_unsafe,
            withheld_plugins=references.withheld_plugins(definition, files),
            withheld_namespaces=references.withheld_namespaces(definition, sources),
        )
        for definition in compiled
    ]
    if scripts := {path: files.read(path) for path in sorted([*project_scripts, *loose])}:
        project = _assembly(PROJECT_ASSEMBLY, scripts, dialect, dialect.options)
        automatic = tuple(each.name for each in compiled if each.fields.get("autoReferenced", True))
        assemblies.append(replace(project, references=automatic, excerpt=True))
    return assemblies


def _assembly(name: str, sources: Mapping[str, bytes], dialect: CompilerSettings, options: Options) -> Assembly:
    asked = options.language or dialect.language
    # How far each Editor's compiler goes beyond the C# that it supports is not documented.
    is_supported = asked[0].isdigit() and float(asked) <= float(dialect.language)
    return Assembly(
        name,
        sources,
        defines=(*dialect.defines, *options.defines),
        language=asked if is_supported else dialect.language,
        language_may_be_later=not is_supported,
        check_overflow=options.check_overflow,
        fatal_warnings=options.fatal_warnings,
        ours=False,
    )
