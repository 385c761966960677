"""What stubbed code does when it runs."""

import re

import pytest

from compat_harness.players.dotnet.build import GAP_LINE
from tests.support import compiling

pytestmark = pytest.mark.dotnet

PROGRAM = """\
using System;
using System.Collections.Generic; using UnityEngine;
class Program
{
    const int k_Mask = AbsentApi.Mask;
    static List<AbsentModel> s_Models = new List<AbsentModel>();
    static AbsentModel s_Model;
    class Holder { public int mask = AbsentApi.Mask; }
    static void Main(string[] arguments)
    {
        Console.WriteLine($"models {s_Models.Count} {s_Model == null}");
        if (arguments[0] == "call")
        {
            try { UnityEngine.Mathf.AbsentMember(@"two
                lines"); }
            catch (Exception) { Console.WriteLine("swallowed"); }
            finally { Console.WriteLine("swallowed"); }
        }
        if (arguments[0] == "constant") Console.WriteLine(k_Mask);
        if (arguments[0] == "initializer") Console.WriteLine(new Holder().mask);
        if (arguments[0] == "default") Cast();
        if (arguments[0] == "throw") throw new InvalidOperationException();
        Console.WriteLine("done é");
    }
    static void Cast(int mask = AbsentApi.Mask) { Console.WriteLine(mask); }
}
"""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stubs")
    with compiling.compiler() as compiler:
        # As Windows PowerShell saves a file.
        saved = PROGRAM.replace("\n", "\r\n").encode("utf-16")
        report = compiler.compile(folder, {"Runtime/Program.cs": saved}, executable=True)
        assert report.certain_errors + report.doubtful_errors == []
        yield lambda argument: compiler.run(folder, argument)


def test_code_around_a_stub_runs(run):
    done = run("nothing")
    assert done.returncode == 0
    assert done.stdout.startswith("models 0 True\ndone ")


@pytest.mark.parametrize(
    ("argument", "api", "member"),
    [
        ("call", "Mathf.AbsentMember", "Program.Main"),
        ("constant", "AbsentApi", "Program.k_Mask"),
        ("initializer", "AbsentApi", "Program.Holder.mask"),
        ("default", "AbsentApi", "Program.Cast"),
    ],
)
def test_a_stub_that_is_reached_names_the_api_and_ends_the_player(run, argument, api, member):
    done = run(argument)
    first_line = done.stderr.splitlines()[0]
    assert first_line == f"The engine stand-in lacks {api}, which {member} needs."
    assert re.search(GAP_LINE, first_line)
    assert done.returncode == 86
    assert done.stdout == "models 0 True\n"


def test_a_stack_trace_has_the_line_as_written(run):
    assert "in Runtime/Program.cs:line 22" in run("throw").stderr
