"""Compiles an inference library with its importers, once for each version."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path, PurePosixPath

from compat_harness.errors import SetupError
from compat_harness.packages.library import Library
from compat_harness.players.dotnet import definitions, roslyn, stand_ins, tools
from compat_harness.players.dotnet.compiler_settings import CompilerSettings
from compat_harness.players.dotnet.definitions import Definition
from compat_harness.players.dotnet.imported import Imported
from compat_harness.players.dotnet.roslyn import Assembly
from compat_harness.system import cache
from compat_harness.system.progress import Progress

_IMPORTER = b"[ScriptedImporter("
_FORMATTER = b"new BinaryFormatter("
_GENERATOR_LABEL = "RoslynAnalyzer"
# Large assemblies that no model needs.
_LEFT_OUT = (".Visualizer", ".Msagl", ".Tokenization")
# The last C# that any Editor has.
_LANGUAGE = "9"


@contextmanager
def built(library: Library, progress: Progress) -> Iterator[cache.Entry]:
    """The cache entry that holds its assemblies and plug-ins, and what they need of the engine."""
    files, shared = Imported(library.tree), tools.of_this_command(progress)
    support = stand_ins.library_support()
    added = roslyn.own_sources(roslyn.own_files("InLibraries"))
    inputs = [shared.stand_ins.name, support.inputs, roslyn.digests(added), library.identity]
    entry = cache.Entry.keyed("players", library.label, inputs)

    def make() -> cache.Facts:
        plugins, generators = [], []
        for path, content in files.managed_libraries.items():
            if _GENERATOR_LABEL in (library.tree.text(f"{path}.meta") or ""):
                generators.append(str(_written(entry.path / f"{path.stem}.generator", content)))
            else:
                plugins.append(_written(entry.path / path.name, content))
        wanted = [replace(each, generators=tuple(generators)) for each in _assemblies(library, files, added)]
        engine = [shared.stand_ins.path / f"{name}.dll" for name in (stand_ins.GAPS, stand_ins.ENGINE)]
        with progress.stage("compile", f"{library.label}, once", entry.log):
            report = shared.driver.compile([support], entry.path, stand_ins=engine, log=entry.log)
            if not report.doubtful_errors:
                partial = [*engine, entry.path / f"{support.name}.dll"]
                report = shared.driver.compile(wanted, entry.path, libraries=plugins, stand_ins=partial, log=entry.log)
        return {"library": library.label, "error": str(report.doubtful_errors[0]) if report.doubtful_errors else None}

    with entry.use(make, progress=progress) as facts:
        if facts["error"]:
            raise _unfit(library, f"cannot be built on the engine stand-in: {facts['error'].rstrip('.')}", entry.log)
        yield entry


def _assemblies(library: Library, files: Imported, added: dict[str, bytes]) -> list[Assembly]:
    """Those of a player, and the Editor's that import models. Each comes after those that it references."""
    owners = definitions.by_folder(files, CompilerSettings.of(library.tree))
    sources: dict[Definition, dict[str, bytes]] = {}
    for path in (PurePosixPath(path) for path in files.paths if path.endswith(".cs")):
        owner = next((owners[folder] for folder in path.parents if folder in owners), None)
        if owner and not owner.name.endswith(_LEFT_OUT):
            sources.setdefault(owner, {})[f"{library.release.inference_package}/{path.relative_to(path.parts[0])}"] = (
                files.read(str(path))
            )
    if not any(each.is_in_player for each in sources):
        raise _unfit(library, "comes without its source")
    needed = [each for each in sources if each.is_in_player or any(_IMPORTER in one for one in sources[each].values())]
    for each in needed:
        needed += [other for other in sources if each.refers_to(other) and other not in needed]
    return [
        Assembly(
            each.name,
            sources[each] | (added if any(_FORMATTER in source for source in sources[each].values()) else {}),
            references=tuple(other.name for other in needed if each.refers_to(other)),
            defines=each.defines,
            language=_LANGUAGE,
            ours=False,
            library=True,
        )
        for each in definitions.in_order(needed)
    ]


def _written(path: Path, content: bytes) -> Path:
    path.write_bytes(content)
    return path


def _unfit(library: Library, why: str, log: Path | None = None) -> SetupError:
    return SetupError(f"{library.label} {why}.", fix="Name the other checks with --check.", log=log)
