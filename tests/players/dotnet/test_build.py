"""Builds of our own small package: what is compiled again, by which process, and what a pass is told."""

import gc
import signal
import sys
import uuid
from pathlib import Path
from subprocess import PIPE, Popen

import psutil
import pytest

from compat_harness.errors import BrokenCSharp, SetupError
from compat_harness.packages import package as packages
from compat_harness.players.dotnet import build, tools
from compat_harness.players.dotnet.plan import Plan
from compat_harness.players.dotnet.provider import DotnetProvider
from compat_harness.players.player import CHOSEN_SCENE
from compat_harness.settings import Settings
from compat_harness.source.repository import Repository
from compat_harness.source.trees import FolderTree
from compat_harness.system import cache
from compat_harness.system.progress import Progress
from tests.support import working_package
from tests.support.players import ROOT
from tests.support.repository import commit, edit
from tests.support.runs import alive, eventually
from tests.support.working_package import RUNTIME

pytestmark = pytest.mark.dotnet

AGENT = f"{RUNTIME}/Agent.cs"
STATEMENT = "void CountStep() => StepCount++;"
MESSAGES = "Unity.ML-Agents.CommunicatorObjects"


@pytest.fixture
def project(tmp_path):
    return working_package.with_project(tmp_path / "ml-agents")


def add_to_agent(project, member):
    """The comment is new each time, so that no earlier build in the cache can answer."""
    edit(project, AGENT, STATEMENT, f"{STATEMENT}\n{member}\n// {uuid.uuid4()}")


def built(project):
    with build.built(Repository(project).working_tree, Plan(), Progress()) as made:
        return made


def compiled_in(made):
    lines = made.entry.log.read_text(encoding="utf-8").splitlines()
    return [line.removeprefix("Compiling ") for line in lines if line.startswith("Compiling ")]


def compilers(parent=None):
    family = psutil.Process(parent).children(recursive=True)
    running = [each for each in family if alive(each.pid) and each.name() == "dotnet"]
    return [each for each in running if each.cmdline()[2].endswith("Compiler.dll")]


def blind_spots(project):
    repository = Repository(project)
    provider = DotnetProvider(Settings(), repository, Progress())
    with provider.provide(packages.from_source("local", repository.working_tree), CHOSEN_SCENE) as player:
        return player.blind_spots


def test_an_edit_compiles_only_its_own_assembly_in_the_compiler_that_is_already_running(project):
    add_to_agent(project, "void First() { }")
    first = built(project)
    [compiler] = compilers()

    add_to_agent(project, "void Second() { }")
    second = built(project)

    assert compilers() == [compiler]
    assert compiled_in(second) == ["Unity.ML-Agents"]
    assert b"Second" in (second.entry.path / "Unity.ML-Agents.dll").read_bytes()
    assert b"Second" not in (first.entry.path / "Unity.ML-Agents.dll").read_bytes()


def test_a_damaged_assembly_is_not_taken_from_an_earlier_build(project):
    edit(project, f"{RUNTIME}/Grpc/AssemblyInfo.cs", "[assembly", f"// {uuid.uuid4()}\n[assembly")
    earlier = built(project).entry
    assembly = earlier.path / f"{MESSAGES}.dll"
    assembly.write_bytes(bytes(assembly.stat().st_size))

    add_to_agent(project, "")

    assert compiled_in(built(project)) == [MESSAGES, "Unity.ML-Agents"]
    earlier.remove()


def test_one_job_leaves_nothing_behind_for_the_next(project):
    add_to_agent(project, "void Broken() { Missing(); }")
    with pytest.raises(BrokenCSharp, match="'Missing' does not exist"):
        built(project)

    add_to_agent(project, "void Missing() { }")

    assert built(project).report.certain_errors == []


def test_a_compiler_that_died_is_started_again(project):
    add_to_agent(project, "")
    built(project)
    [compiler] = compilers()
    compiler.kill()
    eventually(lambda: not alive(compiler.pid))

    add_to_agent(project, "void Later() { }")

    assert compiled_in(built(project)) == ["Unity.ML-Agents"]


def test_a_compiler_that_crashes_is_no_verdict(tmp_path):
    with pytest.raises(SetupError, match="The C# compiler was killed by SIGABRT") as raised:
        tools.of_this_command(Progress()).driver.process.run(tmp_path / "absent.json")
    assert "absent.json" in raised.value.log.read_text(encoding="utf-8")


@pytest.mark.parametrize("ending", ["exit", "kill"])
def test_the_compiler_does_not_outlive_the_harness(tmp_path, ending):
    script = (
        "import pathlib, sys; from tests.support import compiling\n"
        "with compiling.compiler() as compiler: compiler.compile(pathlib.Path(sys.argv[1]), {'A.cs': 'class A {}'})\n"
        "print(flush=True); sys.stdin.read()"
    )
    with Popen([sys.executable, "-c", script, tmp_path], cwd=ROOT, stdin=PIPE, stdout=PIPE) as harness:
        harness.stdout.readline()
        [compiler] = compilers(harness.pid)
        if ending == "kill":
            harness.send_signal(signal.SIGKILL)
    eventually(lambda: not alive(compiler.pid), 30)


def test_a_build_is_kept_from_pruning_for_as_long_as_its_provider_lives(project):
    add_to_agent(project, "")
    repository = Repository(project)
    provider = DotnetProvider(Settings(), repository, Progress())
    with provider.provide(packages.from_source("local", repository.working_tree), CHOSEN_SCENE) as player:
        entry = cache.Entry("players", Path(player.command[2]).parent.name)
    assert not entry.remove()

    del provider
    gc.collect()

    assert entry.remove()


def test_a_pass_names_the_changed_code_that_never_ran_and_no_other(project):
    add_to_agent(project, "void Old() { Microphone.End(null); }")
    commit(project, "Use the microphone")
    add_to_agent(project, "void Harmless() { }")
    commit(project, "Add a method")
    add_to_agent(project, 'void Fresh() { Microphone.End("fresh"); }\nint Late() => System.HashCode.Combine(1);')

    stubbed, late = blind_spots(project)

    assert stubbed.startswith("code that changed since HEAD, and was stubbed out")
    assert stubbed.endswith(": Agent.Fresh (needs Microphone)")
    assert "beyond .NET Standard 2.0" in late
    assert "Agent.Late (needs HashCode" in late


def test_with_no_history_a_pass_names_stubbed_code_and_no_dropped_attribute(project):
    add_to_agent(project, "[HideInInspector] public int Hidden;\nvoid Listen() { Microphone.End(null); }")
    provider = DotnetProvider(Settings(), None, Progress())

    with provider.provide(packages.from_source("folder", FolderTree(project, "folder")), CHOSEN_SCENE) as player:
        [note] = player.blind_spots

    assert note.startswith("code that you may have changed")
    assert "Agent.Listen (needs Microphone)" in note
    assert "Hidden" not in note
