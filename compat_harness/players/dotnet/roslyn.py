"""Runs our Roslyn driver, csharp/Compiler. Its job and its report are the records here, as JSON."""

import base64
import functools
import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

import compat_harness
from compat_harness.errors import SetupError
from compat_harness.players.dotnet.compiler_process import CompilerProcess
from compat_harness.players.dotnet.plan import CSHARP
from compat_harness.players.dotnet.toolchain import Toolchain
from compat_harness.system import cache
from compat_harness.system.progress import Progress

# How the path of a file of ours starts, in messages and stack traces.
_TOP = Path(compat_harness.__file__).parent
OWN_PREFIX = "compat-harness/"
_API_USES = ".api-uses.json"
METHODS = ".methods.json"


@dataclass(frozen=True)
class Assembly:
    """csharp/Compiler/AssemblySpec.cs says what each field means."""

    name: str
    # By the path that messages and stack traces show.
    sources: Mapping[str, bytes]
    references: tuple[str, ...] = ()
    defines: tuple[str, ...] = ()
    language: str = "latest"
    allow_unsafe: bool = True
    executable: bool = False
    ours: bool = True
    library: bool = False
    generators: tuple[str, ...] = ()
    excerpt: bool = False
    strict: bool = False
    language_may_be_later: bool = False
    check_overflow: bool = False
    fatal_warnings: tuple[str, ...] = ()
    withheld_plugins: Mapping[str, str] = field(default_factory=dict)
    withheld_namespaces: Mapping[str, str] = field(default_factory=dict)

    @property
    def inputs(self) -> object:
        """All that its build depends on, for a cache key."""
        return vars(replace(self, sources={})) | {"sources": digests(self.sources)}

    @property
    def outputs(self) -> list[str]:
        return [f"{self.name}{suffix}" for suffix in (".dll", ".pdb", METHODS, _API_USES)]


@dataclass(frozen=True)
class CompileError:
    path: str
    line: int
    code: str
    message: str

    def __str__(self) -> str:
        place = f"{self.path}:{self.line}: " if self.path else ""
        return f"{place}error {self.code}: {self.message}"


@dataclass(frozen=True)
class Declaration:
    path: str
    name: str
    text: str


@dataclass(frozen=True)
class ApiUse:
    api: str
    declaration: Declaration


@dataclass(frozen=True)
class Compilation:
    """csharp/Compiler/CompileReport.cs and ApiUses.cs say what each field means."""

    certain_errors: list[CompileError]
    doubtful_errors: list[CompileError]
    stubs: list[ApiUse]
    late_apis: list[ApiUse]
    checked_alone: list[str]

    @classmethod
    def read(cls, folder: Path) -> "Compilation":
        report = json.loads((folder / "report.json").read_bytes())
        assemblies = [json.loads(file.read_bytes()) for file in sorted(folder.glob(f"*{_API_USES}"))]

        def api_uses(key: str) -> list[ApiUse]:
            found = (use for assembly in assemblies for use in assembly[key])
            return [ApiUse(use["api"], Declaration(**use["declaration"])) for use in found]

        return cls(
            [CompileError(**error) for error in report["certain_errors"]],
            [CompileError(**error) for error in report["doubtful_errors"]],
            api_uses("stubs"),
            api_uses("late_apis"),
            report["checked_alone"],
        )


@dataclass(frozen=True)
class Driver:
    toolchain: Toolchain
    entry: cache.Entry
    process: CompilerProcess

    def compile(
        self,
        assemblies: Sequence[Assembly],
        folder: Path,
        *,
        libraries: Iterable[Path] = (),
        stand_ins: Iterable[Path] = (),
        unity_names: Mapping[str, Sequence[str]] | None = None,
        log: Path,
    ) -> Compilation:
        """Write the assemblies and the report into `folder`."""
        job = {
            "output": str(folder),
            "framework": [str(path) for path in self.toolchain.references],
            "libraries": [str(path) for path in libraries],
            "stand_ins": [str(path) for path in stand_ins],
            "standard": str(self.toolchain.standard),
            "unity_names": unity_names or {},
            "assemblies": [vars(assembly) | {"sources": _encoded(assembly.sources)} for assembly in assemblies],
        }
        with log.open("a", encoding="utf-8") as lines:
            missing = (assembly for assembly in assemblies if not (folder / f"{assembly.name}{_API_USES}").exists())
            lines.writelines(f"Compiling {assembly.name}\n" for assembly in missing)
        job_file = folder / "job.json"
        job_file.write_text(json.dumps(job), encoding="utf-8")
        self.process.run(job_file)
        job_file.unlink()
        report = Compilation.read(folder)
        with log.open("a", encoding="utf-8") as lines:
            lines.writelines(f"Only code inside methods changed in {path}\n" for path in report.checked_alone)
            lines.writelines(f"Stubbed out in {stub.declaration.name}: {stub.api}\n" for stub in report.stubs)
            lines.writelines(f"{problem}\n" for problem in (*report.certain_errors, *report.doubtful_errors))
        return report


@contextmanager
def driver(toolchain: Toolchain, progress: Progress) -> Iterator[Driver]:
    """The driver, which is itself compiled once."""
    files = own_files("Compiler")
    entry = cache.Entry.keyed("toolchains", "compiler", [toolchain.version, digests(own_sources(files))])
    program = entry.path / "Compiler.dll"

    def build() -> cache.Facts:
        with progress.stage("compile", "the harness's compiler, once"):
            succeeded = toolchain.csc(program, files, *roslyn_options(toolchain), log=entry.log)
        if not succeeded:
            raise SetupError(
                f"The .NET SDK at {toolchain.sdk} could not build the harness's compiler.",
                fix="See the log. DOTNET_ROOT names another SDK, and --player=simulated needs none.",
                log=entry.log,
            )
        toolchain.make_runnable(program)
        return {"sdk": toolchain.version}

    with entry.use(build, progress=progress), closing(CompilerProcess(toolchain, program, entry.log)) as process:
        yield Driver(toolchain, entry, process)


def roslyn_options(toolchain: Toolchain) -> list[str]:
    names = ("Microsoft.CodeAnalysis.dll", "Microsoft.CodeAnalysis.CSharp.dll")
    return [f'-r:"{toolchain.roslyn / name}"' for name in names]


def own_files(folder: str) -> list[Path]:
    return sorted((CSHARP / folder).rglob("*.cs"))


def all_own_files() -> list[Path]:
    """Those of the checks too."""
    return sorted(_TOP.glob("**/csharp/**/*.cs"))


def own_sources(files: Iterable[Path]) -> dict[str, bytes]:
    return dict(map(_own_source, files))


@functools.cache
def _own_source(file: Path) -> tuple[str, bytes]:
    return f"{OWN_PREFIX}{file.relative_to(_TOP).as_posix()}", file.read_bytes()


def digests(files: Mapping[str, bytes]) -> dict[str, str]:
    return {path: hashlib.sha256(content).hexdigest() for path, content in files.items()}


def _encoded(sources: Mapping[str, bytes]) -> list[dict[str, str]]:
    return [{"path": path, "content": base64.b64encode(content).decode()} for path, content in sources.items()]
