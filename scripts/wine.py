"""`scripts/test --wine`: sets up Wine with a Windows Python, and runs the Windows job in a copy of this clone.

Needs Debian's `wine`, `wine64` and `binutils`. All is kept in .venv/wine.
The job uses the harness as a person would, and then runs the quick tests. With arguments, which go to pytest, it
runs only the tests.
"""

import asyncio
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import rattler
from rattler.index import index_fs

from compat_harness.compatibility import catalog
from compat_harness.packages import lookup
from compat_harness.players.dotnet import toolchain
from compat_harness.source import places
from compat_harness.system import conda, downloads, trust
from compat_harness.system.progress import Progress
from compat_harness.trainers import interpreters

CLONE = Path(__file__).resolve().parent.parent
HOME = CLONE / ".venv/wine"
PREFIX = HOME / "prefix"
CHANNEL = HOME / "channel"
CERTIFICATES = HOME / "certificates.pem"
# The Python, the clone and the cache all lie below a name with a space and an accent.
USER = PREFIX / "drive_c/users/José Luis"
PYTHON = USER / "python"
COPY = USER / "compat-harness"
WORK = USER / "work"
UNITY_CACHE = USER / "unity"
WINDOWS = rattler.Platform("win-64")
TRAINERS = ("0.15.0", "0.29.0")
ONLY_IN_GIT = "0.15.0"
# On a busy machine, TensorFlow's first import under Wine takes most of the usual limit.
PATIENCE = "--timeout=1800"
# No legacy code page has both of these letters.
GAME = USER / "Mi día 犬"
PROJECT = {
    "ProjectSettings/ProjectVersion.txt": "m_EditorVersion: 2020.3.25f1\n",
    "Packages/manifest.json": '{"dependencies": {"com.unity.ml-agents": "1.0.8"}}',
    "Assets/Dog.cs": "class Dog : Unity.MLAgents.Agent { public override void OnActionReceived(float[] actions) {} }",
}

_CERTIFICATE_FILES = ("SSL_CERT_FILE", "PIP_CERT", "REQUESTS_CA_BUNDLE")
# Other variables of this machine may name Unix paths, which a Windows program cannot open.
_KEPT = ("HOME", "PATH", "PIP_INDEX_URL", "UV_DEFAULT_INDEX", "HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY")
_PACKAGE_SOURCES = ("COMPAT_HARNESS_UNITY_REGISTRY", "COMPAT_HARNESS_UPSTREAM")


def windows_path(path: Path) -> str:
    drive, top = ("C:", PREFIX / "drive_c") if path.is_relative_to(PREFIX / "drive_c") else ("Z:", Path("/"))
    return "\\".join([drive, *path.relative_to(top).parts])


def variables() -> dict[str, str]:
    kept = {name: value for name, value in os.environ.items() if name.upper() in _KEPT + _PACKAGE_SOURCES}
    certificates = dict.fromkeys(_CERTIFICATE_FILES, windows_path(CERTIFICATES))
    ours = {
        "LC_ALL": "C.UTF-8",
        "WINEPREFIX": str(PREFIX),
        "WINEDEBUG": "-all",
        # Wine asks this driver about every file, which makes each `stat` over ten times slower.
        "WINEDLLOVERRIDES": "mountmgr.sys=",
        "WINEPATH": windows_path(PYTHON),
        "COMPAT_HARNESS_CACHE": windows_path(USER / "cache"),
        "UPM_CACHE_ROOT": windows_path(UNITY_CACHE),
        conda.VARIABLE: f"file:///{windows_path(CHANNEL)}".replace("\\", "/"),
        # Wine's symbolic links report success and make nothing.
        "VIRTUALENV_COPIES": "1",
        "PY_DISCOVERY_TIMEOUT": "300",
    }
    return kept | certificates | ours


def wine(*command: str, cwd: Path = HOME, status: int = 0) -> str:
    """Shows the output and returns it. Python crashes under Wine when its output is a file, so it gets a pipe."""
    print("$ wine", shlex.join(command), flush=True)
    output = ""
    with subprocess.Popen(
        ["wine", *command],
        cwd=cwd,
        env=variables(),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as running:
        for line in running.stdout or ():
            print(line, end="", flush=True)
            output += line
    if running.returncode != status:
        sys.exit(f"That command exited with status {running.returncode}, not {status}.")
    return output


@contextmanager
def server() -> Iterator[None]:
    """Wine's server and services stay up for the block. Started by a later command, they would hold its pipe open."""
    PREFIX.mkdir(parents=True, exist_ok=True)
    try:
        for command in (["wineserver", "--persistent"], ["wineboot", "--init"]):
            subprocess.run(command, env=variables(), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
        yield
    finally:
        subprocess.run(["wineserver", "--kill"], env=variables(), check=False)


def prepare_wine() -> None:
    wine("winecfg", "-v", "win10")
    # uv cannot use Wine's own store of certificates.
    with trust.bundle() as bundle:
        shutil.copy(bundle, CERTIFICATES)
    # numpy 2 needs functions that Wine's C library lacks. conda-forge's Python brings Microsoft's.
    overrides = r"HKCU\Software\Wine\AppDefaults\python.exe\DllOverrides"
    wine("reg", "add", overrides, "/v", "ucrtbase", "/d", "native,builtin", "/f")
    # uv takes its random numbers from a library that Wine 8 lacks, and advapi32 has the same function.
    library = PREFIX / "drive_c/windows/system32/bcryptprimitives.dll"
    if not library.exists():
        exports = HOME / "bcryptprimitives.def"
        exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n", encoding="ascii")
        subprocess.run(["ld", "-m", "i386pep", "--dll", "-e", "0", "-o", library, exports], check=True)


async def solved(*specs: str) -> list[rattler.RepoDataRecord]:
    gateway = rattler.Gateway(cache_dir=HOME / "index")
    return await rattler.solve([conda.channel()], specs, gateway=gateway, platforms=["win-64", "noarch"])


async def install_python() -> None:
    records = await solved(interpreters.conda_spec("3.10.*"))
    await rattler.install(records, PYTHON, cache_dir=HOME / "packages", platform=WINDOWS, show_progress=False)


async def fill_channel() -> None:
    """Under Wine, conda's downloader cannot check whether a certificate was revoked. So it gets a channel on disk."""
    pythons = [interpreters.conda_spec(row.python) for row in catalog.trainers() if row.version in TRAINERS]
    for spec in (*pythons, toolchain.CONDA_SPEC):
        for record in await solved(spec):
            file = CHANNEL / record.subdir / record.file_name
            if not file.exists():
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(downloads.fetch(record.url, limit=2**30))
    await index_fs(CHANNEL)


def fill_unitys_cache() -> None:
    """No registry has this release, and Wine has no git to fetch it. So it goes where an Editor would keep it."""
    release = catalog.find_package(ONLY_IN_GIT)
    assert release
    folder = UNITY_CACHE / f"packages/packages.unity.com/{places.PACKAGE}@{release.version}"
    if not folder.exists():
        lookup.published(release.version, None, Progress()).export([places.PACKAGE], folder.parent)
        folder.with_name(places.PACKAGE).rename(folder)


def copy_clone() -> None:
    """The copy keeps its own .venv from one run to the next."""
    for folder in COPY.glob("*/"):
        if folder.is_dir() and folder.name != ".venv":
            shutil.rmtree(folder)
    shutil.copytree(CLONE, COPY, ignore=shutil.ignore_patterns(".venv", ".git", ".*_cache"), dirs_exist_ok=True)


def harness(*arguments: str, status: int = 0) -> str:
    """The README's command, from another folder than the clone."""
    return wine("cmd", "/c", r"..\compat-harness\scripts\run.cmd", *arguments, cwd=WORK, status=status)


def use_the_harness() -> None:
    shutil.rmtree(WORK, ignore_errors=True)
    WORK.mkdir()
    for path, text in PROJECT.items():
        (GAME / path).parent.mkdir(parents=True, exist_ok=True)
        (GAME / path).write_text(text, encoding="utf-8")
    expect(GAME.name, harness("identify", windows_path(GAME)))
    expect("Dog.cs", harness("upgrade", windows_path(GAME), "--to=2.0.1", status=1))
    for trainer in TRAINERS:
        for player in ("simulated", "dotnet"):
            harness(f"--python={trainer}", f"--player={player}", PATIENCE)
        use_an_environment(trainer)


def use_an_environment(trainer: str) -> None:
    harness("env", trainer, f"env {trainer}")
    expect("--run-id", wine(windows_path(WORK / f"env {trainer}/Scripts/mlagents-learn.exe"), "--help"))
    harness(f"--python=env {trainer}", "--player=simulated", PATIENCE)


def expect(text: str, output: str) -> None:
    if text not in output:
        sys.exit(f"That command did not print {text!r}.")


def main(arguments: list[str]) -> None:
    if missing := [program for program in ("wine", "wineserver", "ld") if not shutil.which(program)]:
        sys.exit(f"There is no {missing[0]} on the PATH. On Debian, run `apt-get install wine wine64 binutils`.")
    with server():
        prepare_wine()
        asyncio.run(install_python())
        asyncio.run(fill_channel())
        copy_clone()
        if not arguments:
            fill_unitys_cache()
            use_the_harness()
        wine("cmd", "/c", r"scripts\test.cmd", "--quick", *arguments, cwd=COPY)


if __name__ == "__main__":
    main(sys.argv[1:])
