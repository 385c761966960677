"""Finds a .NET SDK that fits, or installs one from conda-forge."""

import json
import os
import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from compat_harness.errors import SetupError
from compat_harness.system import cache, conda, platforms, process
from compat_harness.system.progress import Progress

# Our C# is written for this .NET. A later one serves too.
MAJOR = 10
CONDA_SPEC = f"dotnet-sdk {MAJOR}.*"
ENVIRONMENT = {
    "DOTNET_CLI_TELEMETRY_OPTOUT": "1",
    # Otherwise every process opens a socket for debuggers, which is left behind when it is killed.
    "DOTNET_EnableDiagnostics": "0",
    "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",
    # Most runs last a second. These three save the work that .NET does for the sake of a long one, or of a server.
    "DOTNET_TieredPGO": "0",
    "DOTNET_TC_CallCountingDelayMs": hex(2000),
    "DOTNET_EnableWriteXorExecute": "0",
}
_STANDARD = "ref/netstandard.dll"
_USUAL_ROOTS = ("~/.dotnet", "/usr/lib/dotnet", "/usr/lib64/dotnet", "/usr/share/dotnet", "/usr/local/share/dotnet")


@dataclass(frozen=True)
class Toolchain:
    """Only the runtime, Roslyn and the reference assemblies are used: never MSBuild or NuGet."""

    program: Path
    sdk: Path
    reference_folder: Path

    @property
    def version(self) -> str:
        return self.sdk.name

    @property
    def roslyn(self) -> Path:
        return self.sdk / "Roslyn/bincore"

    @property
    def standard(self) -> Path:
        """The reference assembly of .NET Standard 2.0."""
        return self.sdk / _STANDARD

    @property
    def references(self) -> list[Path]:
        return sorted(self.reference_folder.glob("*.dll"))

    @property
    def environment(self) -> dict[str, str]:
        return process.clean_environment() | ENVIRONMENT

    def command(self, assembly: Path, *arguments: str | Path) -> tuple[str, ...]:
        return (str(self.program), "exec", str(assembly), *map(str, arguments))

    def make_runnable(self, assembly: Path) -> None:
        """Write the file that tells .NET which runtime a program needs."""
        framework = {"name": "Microsoft.NETCore.App", "version": f"{_numbers(self.sdk)[0]}.0.0"}
        # Background collection and spinning threads would take a core from the trainer.
        properties = {"System.GC.Concurrent": False, "System.Threading.ThreadPool.UnfairSemaphoreSpinLimit": 0}
        config = {"runtimeOptions": {"framework": framework, "configProperties": properties}}
        assembly.with_suffix(".runtimeconfig.json").write_text(json.dumps(config), encoding="utf-8")

    def run(self, assembly: Path, *arguments: str | Path, log: Path, timeout: float | None = None) -> int | None:
        return process.run(self.command(assembly, *arguments), log=log, env=self.environment, timeout=timeout)

    def csc(self, output: Path, sources: Sequence[Path], *options: str, log: Path) -> bool:
        """Whether these files of ours compiled. The compiler's messages go to `log`."""
        words = ["-nologo", "-nostdlib", "-nullable:enable", "-unsafe", "-optimize", "-debug:portable", *options]
        words += [f'-out:"{output}"', *(f'-r:"{path}"' for path in self.references), *(f'"{path}"' for path in sources)]
        # The list is too long for a command line on Windows.
        listing = output.with_suffix(".rsp")
        listing.write_text("\n".join(words), encoding="utf-8")
        return self.run(self.roslyn / "csc.dll", "-noconfig", "-utf8output", f"@{listing}", log=log) == 0


def find() -> Toolchain | None:
    """An SDK that is already on this machine, outside our cache."""
    on_path = shutil.which("dotnet")
    roots = [os.environ.get("DOTNET_ROOT"), Path(on_path).resolve().parent if on_path else None, *_USUAL_ROOTS]
    return next(filter(None, (in_root(Path(root).expanduser().absolute()) for root in roots if root)), None)


def in_root(root: Path) -> Toolchain | None:
    """The newest released SDK in this folder that has its runtime and reference assemblies."""
    program = root / f"dotnet{platforms.current().program_suffix}"
    sdks = [folder for folder in root.glob("sdk/*") if re.fullmatch(r"\d+\.\d+\.\d+", folder.name)]
    for sdk in sorted(sdks, key=_numbers, reverse=True):
        major = _numbers(sdk)[0]
        references = sorted(root.glob(f"packs/Microsoft.NETCore.App.Ref/{major}.*/ref/net{major}.0"))
        has_runtime = any(root.glob(f"shared/Microsoft.NETCore.App/{major}.*"))
        is_whole = (sdk / "Roslyn/bincore/csc.dll").is_file() and (sdk / _STANDARD).is_file()
        if major >= MAJOR and references and has_runtime and is_whole and os.access(program, os.X_OK):
            return Toolchain(program, sdk, references[-1])
    return None


def cached() -> cache.Entry:
    return cache.Entry("toolchains", f"dotnet-{MAJOR}")


@contextmanager
def held(progress: Progress) -> Iterator[Toolchain]:
    """The machine's SDK, else one in the cache, which is held for as long as the block runs."""
    if found := find():
        yield found
        return
    entry = cached()

    def install() -> dict[str, Any]:
        progress.note(f"This machine has no .NET SDK {MAJOR}, so one comes from conda-forge (about 200 MB), once.")
        with progress.stage("install", f".NET {MAJOR}", entry.log):
            succeeded = conda.install(CONDA_SPEC, entry.path / "prefix", entry.log)
        toolchain = _installed_in(entry) if succeeded else None
        if toolchain is None:
            raise SetupError(
                f"This machine has no .NET SDK {MAJOR}, and installing one from conda-forge failed.",
                fix=f"Put such an SDK on the PATH, use --player=simulated, or {conda.FIX}.",
                log=entry.log,
            )
        return {"version": toolchain.version}

    with entry.use(install, progress=progress):
        toolchain = _installed_in(entry)
        assert toolchain is not None
        yield toolchain


def _installed_in(entry: cache.Entry) -> Toolchain | None:
    # conda-forge uses the second folder on Windows.
    return in_root(entry.path / "prefix/lib/dotnet") or in_root(entry.path / "prefix/dotnet")


def _numbers(sdk: Path) -> tuple[int, ...]:
    return tuple(int(number) for number in sdk.name.split("."))
