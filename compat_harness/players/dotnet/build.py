"""Builds a player's folder: the package, the scene's scripts, the stand-ins and the host, side by side."""

import shutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from compat_harness.errors import BrokenCSharp, SetupError
from compat_harness.players.dotnet import assemblies, roslyn, stand_ins, tools, unity_names
from compat_harness.players.dotnet.compiler_settings import CompilerSettings
from compat_harness.players.dotnet.imported import Imported
from compat_harness.players.dotnet.plan import Plan
from compat_harness.players.dotnet.reuse import Reuse
from compat_harness.players.dotnet.roslyn import Assembly, Compilation, CompileError
from compat_harness.players.dotnet.toolchain import Toolchain
from compat_harness.source.trees import Tree
from compat_harness.system import cache, text
from compat_harness.system.progress import Progress

OWN_ASSEMBLY = "CompatHarness.Scripts"
# What csharp/Gaps/Gap.cs logs before it ends a player.
GAP_LINE = r"^The engine stand-in lacks .*, which .* needs\."


@dataclass(frozen=True)
class DotnetBuild:
    toolchain: Toolchain
    entry: cache.Entry
    report: Compilation

    @property
    def command(self) -> tuple[str, ...]:
        return self.toolchain.command(self.entry.path / f"{stand_ins.HOST}.dll")


@contextmanager
def built(
    tree: Tree,
    plan: Plan,
    progress: Progress,
    dialect: CompilerSettings | None = None,
    library: cache.Entry | None = None,
) -> Iterator[DotnetBuild]:
    """A build is made once for its content, whichever revision that comes from. So is a failed one.

    `library` holds the compiled inference library. Without it, an outline of one takes its place.
    """
    with ExitStack() as held:
        yield _made(tree, plan, dialect or CompilerSettings.of(tree), library, progress, held)


def _made(
    tree: Tree, plan: Plan, dialect: CompilerSettings, library: cache.Entry | None, progress: Progress, held: ExitStack
) -> DotnetBuild:
    files = Imported(tree)
    wanted = assemblies.divided(files, dialect, plan.project_scripts)
    if plan.own_scripts:
        wanted.append(own_assembly(plan.own_scripts, wanted))
    plugins = {path.stem: content for path, content in files.plugins.items()}
    names = unity_names.known_in(dialect.unity)
    shared = tools.of_this_command(progress)
    reuse = Reuse([shared.stand_ins.name, roslyn.digests(plugins), names, library and library.name], wanted)
    entry = cache.Entry("players", f"dotnet-{reuse.key}")

    def make() -> cache.Facts:
        with progress.stage("compile", f"the C# of {tree.label}"):
            reuse.copy_into(entry.path)
            _compile(shared, wanted, plugins, names, library, entry)
        return {"csharp": tree.label} | reuse.facts(entry.path)

    with entry.use(make, progress=progress):
        report = Compilation.read(entry.path)
        _raise_if_failed(report, files, dialect, entry)
        # Hold the entry separately, because holding `make` would keep every source file in memory.
        held.enter_context(entry.use(dict))
    return DotnetBuild(shared.driver.toolchain, entry, report)


def own_assembly(files: Iterable[Path], package: list[Assembly]) -> Assembly:
    """csharp/Compiler/ApiDefines.cs lists the defines by which these files learn what the package has."""
    return Assembly(OWN_ASSEMBLY, roslyn.own_sources(files), tuple(assembly.name for assembly in package))


def broken(
    certain_errors: list[CompileError], files: Imported, dialect: CompilerSettings, entry: cache.Entry
) -> BrokenCSharp:
    first = certain_errors[0]
    more = f" The log lists {text.counted(len(certain_errors) - 1, 'more error')}." if certain_errors[1:] else ""
    mend = _about_metas(files) or f"Mend line {first.line} of {first.path}."
    return BrokenCSharp(
        f"The C# of {files.tree.label} does not compile: {str(first).rstrip('.')}.{more}",
        fix=f"{mend} It was compiled as for Unity {dialect.editor}. This does not depend on the trainer.",
        log=entry.log,
    )


def _about_metas(files: Imported) -> str | None:
    missing = dict.fromkeys(files.without_meta.values())
    return f"Unity ignores what has no .meta in a published package. Add {text.listed(missing)}." if missing else None


def _compile(
    shared: tools.Tools,
    wanted: list[Assembly],
    plugins: dict[str, bytes],
    names: dict[str, list[str]],
    library: cache.Entry | None,
    entry: cache.Entry,
) -> None:
    ours = [stand_ins.GAPS, stand_ins.ENGINE, stand_ins.GRPC, *([] if library else [stand_ins.OUTLINES])]
    # The library has stubs, so an error that involves it is as doubtful as one that involves a stand-in.
    inference = [path for path in sorted(library.path.glob("*.dll")) if path.stem not in plugins] if library else []
    if not any(name.startswith(stand_ins.PROTOBUF) for name in (*plugins, *(path.stem for path in inference))):
        ours.append(stand_ins.PROTOBUF)
    for path in inference:
        for file in filter(Path.exists, (path, path.with_suffix(".pdb"))):
            shutil.copy(file, entry.path)
    libraries = {entry.path / f"{name}.dll": content for name, content in plugins.items()}
    for path, content in libraries.items():
        path.write_bytes(content)
    for name in (*ours, stand_ins.HOST):
        shutil.copy(shared.stand_ins.path / f"{name}.dll", entry.path)
        shutil.copy(shared.stand_ins.path / f"{name}.pdb", entry.path)
    shared.driver.toolchain.make_runnable(entry.path / f"{stand_ins.HOST}.dll")
    partial = [entry.path / f"{name}.dll" for name in (*ours, *(path.stem for path in inference))]
    shared.driver.compile(wanted, entry.path, libraries=libraries, stand_ins=partial, unity_names=names, log=entry.log)


def _raise_if_failed(report: Compilation, files: Imported, dialect: CompilerSettings, entry: cache.Entry) -> None:
    tree = files.tree
    if report.certain_errors:
        raise broken(report.certain_errors, files, dialect, entry)
    if not report.doubtful_errors:
        return
    first = report.doubtful_errors[0]
    if first.path.startswith(roslyn.OWN_PREFIX):
        cause = f"The harness's agents do not fit the public API of {tree.label}"
    else:
        cause = f"The C# of {tree.label} cannot be built on the engine stand-in, which may be no fault of its own"
    fix = _about_metas(files) or "Use --player=unity, or --player=simulated."
    raise SetupError(f"{cause}: {first}", fix=fix, log=entry.log)
