"""Compiles snippets of C# as if they were a package, and runs them."""

import os
import subprocess
from contextlib import contextmanager

from compat_harness.players.dotnet import roslyn, stand_ins, toolchain, tools, unity_names
from compat_harness.system.progress import Progress

USINGS = "using System; using System.Collections.Generic; using UnityEngine;"
# Unity is taken to have these. No stand-in ever will, however it grows.
_ABSENT = "Api Base Enum Exception Extension Face List MarkAttribute OtherAttribute Model Outer Struct Type Wait"
ABSENT_TYPES = [f"Absent{name}" for name in _ABSENT.split()]
ABSENT_MEMBERS = ["AbsentMember", "absentMember", "AbsentInner"]


class Compiler:
    def __init__(self, driver, shared):
        self._driver = driver
        self._shared = shared

    def compile(self, folder, files, *, library=None, **fields):
        """`files` is text or bytes by path, for one assembly called Package. `library` is another, which it uses."""
        assemblies = [_assembly("Package", files, references=("Library",) if library else (), **fields)]
        if library:
            assemblies.insert(0, _assembly("Library", library, defines=assemblies[0].defines))
        libraries = [
            folder / f"{name}.dll"
            for name in (stand_ins.GAPS, stand_ins.ENGINE, stand_ins.OUTLINES, stand_ins.PROTOBUF)
        ]
        for stand_in in libraries:
            stand_in.write_bytes((self._shared.path / stand_in.name).read_bytes())
        names = unity_names.known_in(unity_names.LAST_LISTED)
        names["UnityEngine"] += ABSENT_TYPES
        for owner in ("Mathf", "Transform"):
            names[f"UnityEngine.{owner}"] += ABSENT_MEMBERS
        return self._driver.compile(
            assemblies, folder, stand_ins=libraries, unity_names=names, log=folder / "build.log"
        )

    def run(self, folder, *arguments):
        sdk = self._driver.toolchain
        sdk.make_runnable(folder / "Package.dll")
        command = sdk.command(folder / "Package.dll", *arguments)
        environment = os.environ | toolchain.ENVIRONMENT
        return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120, check=False)


def _assembly(name, files, **fields):
    sources = {path: text if isinstance(text, bytes) else text.encode() for path, text in files.items()}
    return roslyn.Assembly(name, sources, **{"language": "7.3", "ours": False, **fields})


@contextmanager
def compiler():
    shared = tools.of_this_command(Progress())
    yield Compiler(shared.driver, shared.stand_ins)


def in_own_namespaces(snippets):
    """One file for each snippet, so that a single compilation judges them all."""
    return {f"{name}.cs": f"{USINGS}\nnamespace {name} {{\n{code}\n}}" for name, code in snippets.items()}
