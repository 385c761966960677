"""Our assemblies that every player shares: the stand-ins for Unity's libraries, and the host."""

from collections.abc import Iterator
from contextlib import contextmanager

from compat_harness.errors import SetupError
from compat_harness.players.dotnet.roslyn import Assembly, Driver, own_files, own_sources
from compat_harness.system import cache
from compat_harness.system.progress import Progress

GAPS = "CompatHarness.Gaps"
ENGINE = "UnityEngine"
PROTOBUF = "Google.Protobuf"
GRPC = "Grpc.Core"
HOST = "Host"
# What the package names of its inference library, for a player that is built without the real one.
OUTLINES = "CompatHarness.Outlines"
# What only the real library needs: jobs, Burst, native memory and the Editor's importers.
LIBRARY_SUPPORT = "CompatHarness.LibrarySupport"

# Unity renamed each of these once. We write each once, and compile it under both names.
_OTHER_NAMESPACES = {
    "Unity.Barracuda": "Barracuda",
    "Unity.Sentis": "Unity.InferenceEngine",
    "UnityEditor.AssetImporters": "UnityEditor.Experimental.AssetImporters",
}


def assemblies() -> list[Assembly]:
    outlines = own_sources(own_files("Outlines"))
    host = own_sources(own_files("Host") + own_files("Models"))
    return [
        Assembly(GAPS, own_sources(own_files("Gaps"))),
        Assembly(ENGINE, own_sources(own_files("Engine")), (GAPS,)),
        Assembly(OUTLINES, outlines | _under_other_namespaces(outlines), (GAPS,)),
        Assembly(PROTOBUF, own_sources(own_files("Protobuf")), (GAPS,)),
        Assembly(GRPC, own_sources(own_files("Grpc")), (GAPS,)),
        Assembly(HOST, host, (GAPS, ENGINE, OUTLINES, GRPC), executable=True),
    ]


def library_support() -> Assembly:
    """It is compiled with each library, so that no other check waits for it."""
    sources = own_sources(own_files("LibrarySupport"))
    return Assembly(LIBRARY_SUPPORT, sources | _under_other_namespaces(sources))


@contextmanager
def held(driver: Driver, progress: Progress) -> Iterator[cache.Entry]:
    """The cache entry that holds them, each as NAME.dll."""
    wanted = assemblies()
    entry = cache.Entry.keyed("toolchains", "stand-ins", [driver.entry.name, [each.inputs for each in wanted]])

    def build() -> cache.Facts:
        with progress.stage("compile", "the stand-in for the engine, once"):
            doubtful_errors = driver.compile(wanted, entry.path, log=entry.log).doubtful_errors
        if doubtful_errors:
            raise SetupError(
                f"The harness's own C# does not compile with .NET SDK {driver.toolchain.version}: {doubtful_errors[0]}",
                fix="Reinstall compat-harness, or name another SDK with DOTNET_ROOT.",
                log=entry.log,
            )
        return {"sdk": driver.toolchain.version}

    with entry.use(build, progress=progress):
        yield entry


def _under_other_namespaces(sources: dict[str, bytes]) -> dict[str, bytes]:
    copies = {}
    for name, other in _OTHER_NAMESPACES.items():
        for path, content in sources.items():
            if f"namespace {name}".encode() in content:
                copies[f"{path} (as {other})"] = content.replace(name.encode(), other.encode())
    return copies
