"""Compiles all our C# with nullable on and warnings as errors, and checks its formatting.

With --fix, the formatter rewrites the files. Our agents are compiled against the tests' own package, so
branches of `#if` for other eras are neither compiled nor formatted here.
"""

import argparse
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from pkgutil import resolve_name

from compat_harness.players.dotnet import assemblies, build, roslyn, stand_ins, toolchain
from compat_harness.players.dotnet.toolchain import Toolchain
from compat_harness.source.repository import Repository
from compat_harness.system.progress import Progress

ROOT = Path(__file__).resolve().parent.parent
LINE_LENGTH = 120


def compiler_problems(tools: Toolchain, scratch: Path) -> list[str]:
    log = scratch / "csc.log"
    options = ["-warnaserror", "-warn:9999", *roslyn.roslyn_options(tools)]
    compiled = tools.csc(scratch / "Compiler.dll", roslyn.own_files("Compiler"), *options, log=log)
    return [] if compiled else _output(log)


def player_problems(tools: Toolchain, scratch: Path) -> list[str]:
    log = scratch / "driver.log"
    support = replace(stand_ins.library_support(), references=(stand_ins.GAPS, stand_ins.ENGINE))
    shared = [replace(assembly, strict=True) for assembly in (*stand_ins.assemblies(), support)]
    with roslyn.driver(tools, Progress()) as driver:
        report = driver.compile(shared, scratch, log=log)
        if not report.doubtful_errors:
            libraries = [scratch / f"{assembly.name}.dll" for assembly in shared if not assembly.executable]
            report = driver.compile(_package_and_agents(scratch / "package"), scratch, stand_ins=libraries, log=log)
    return [str(problem) for problem in (*report.certain_errors, *report.doubtful_errors)]


def format_problems(tools: Toolchain, scratch: Path, *, fix: bool) -> list[str]:
    log = scratch / "format.log"
    formatter = tools.sdk / "DotnetTools/dotnet-format/dotnet-format.dll"
    mode = [] if fix else ["--verify-no-changes"]
    status = tools.run(formatter, "whitespace", ROOT / "compat_harness", "--folder", *mode, log=log)
    problems = [] if status == 0 else [*_output(log), "scripts/check_csharp.py --fix mends formatting."]
    for file in roslyn.all_own_files():
        for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1):
            if len(line) > LINE_LENGTH:
                problems.append(f"{file.relative_to(ROOT)}:{number}: longer than {LINE_LENGTH} characters")
    return problems


def _package_and_agents(folder: Path) -> list[roslyn.Assembly]:
    sys.path.insert(0, str(ROOT))
    resolve_name("tests.support.working_package:with_project")(folder)
    package = assemblies.of_package(Repository(folder).working_tree)
    agents = build.own_assembly(
        [*roslyn.own_files("Agents"), *sorted(ROOT.glob("compat_harness/checks/*/csharp/*.cs"))], package
    )
    return [*package, replace(agents, strict=True)]


def _output(log: Path) -> list[str]:
    """Less the command, which the log starts with."""
    return log.read_text(encoding="utf-8").splitlines()[1:] or ["A program failed, and said nothing."]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fix", action="store_true", help="let the formatter rewrite the files")
    fix = parser.parse_args().fix
    with toolchain.held(Progress()) as tools, tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        problems = format_problems(tools, scratch, fix=fix)
        problems += compiler_problems(tools, scratch) or player_problems(tools, scratch)
    print("\n".join(problems) or "The C# compiles without warnings, and is formatted.")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
