"""The running compiler builds on its last build. What it finds and writes must be what a new compiler would."""

import itertools

import pytest

from tests.support import compiling

pytestmark = pytest.mark.dotnet

PROGRAM = """\
using System; using UnityEngine;
class Program
{
    static void Main(string[] arguments) { Console.WriteLine($"{Library.Limit} {Library.Twice()} {Library.Start}"); }
    static void Draw(Library library) { library.Model.Run(); Mathf.AbsentMember(); }
}
"""
LIBRARY = """\
using System.Collections.Generic; using UnityEngine;
[AbsentMark] public class Library
{
    public const int Limit = 1;
    public static int Start = 5;
    public AbsentModel Model;
    public static int Twice(int value = 2) { return 2 * value; }
    void Unused() { AbsentApi.Call(); }
}
"""


@pytest.fixture(params=["one assembly", "two assemblies"])
def build(tmp_path, request):
    folders = (tmp_path / str(number) for number in itertools.count())

    def with_library(library, **fields):
        folder = next(folders)
        folder.mkdir()
        first, second = {"Library.cs": library}, {"Program.cs": PROGRAM}
        if request.param == "one assembly":
            report = compiler.compile(folder, first | second, executable=True, **fields)
        else:
            report = compiler.compile(folder, second, library=first, executable=True, **fields)
        is_built = not report.certain_errors and not report.doubtful_errors
        return report, compiler.run(folder).stdout.strip() if is_built else None

    with compiling.compiler() as compiler:
        assert with_library(LIBRARY, defines=("FORGET_OTHER_TESTS",))[1] == "1 4 5"
        assert with_library(LIBRARY)[1] == "1 4 5"
        yield with_library


@pytest.mark.parametrize(
    ("old", "new", "is_judged_alone", "prints"),
    [
        ("2 * value", "3 * value", True, "1 6 5"),
        ("    void Unused", "\n    // A comment.\n    void Unused", True, "1 4 5"),
        ("AbsentApi.Call();", "", True, "1 4 5"),
        ("AbsentApi.Call();", "var list = new List<AbsentType>(); Model.Stop();", True, "1 4 5"),
        ("2 * value", "2 * misspelt", True, None),
        ("return 2 * value;", "", True, None),
        ("2 * value", "2 * (value", True, None),
        ("Start = 5", "Start = 6", False, "1 4 6"),
        ("Limit = 1", "Limit = 7", False, "7 4 5"),
        ("value = 2", "value = 3", False, "1 6 5"),
        ("public static int Twice", "static int Twice", False, None),
        ("public AbsentModel Model", "public string Model", False, None),
    ],
)
def test_an_edit_gives_what_a_first_build_gives(build, old, new, is_judged_alone, prints):
    edited = LIBRARY.replace(old, new)
    warm, warm_prints = build(edited)
    afresh, afresh_prints = build(edited, defines=("ANOTHER_SETTING",))
    assert (warm.checked_alone, afresh.checked_alone) == (["Library.cs"] if is_judged_alone else [], [])
    assert (warm.certain_errors, warm.doubtful_errors, warm.stubs) == (
        afresh.certain_errors,
        afresh.doubtful_errors,
        afresh.stubs,
    )
    assert warm_prints == afresh_prints == prints


def test_a_fault_that_was_mended_leaves_no_trace(build):
    assert build(LIBRARY.replace("2 * value", "misspelt"))[0].certain_errors
    report, prints = build(LIBRARY.replace("2 * value", "value"))
    assert (report.checked_alone, prints) == (["Library.cs"], "1 2 5")


def test_unchanged_files_are_written_again_into_a_new_folder(build):
    report, prints = build(LIBRARY)
    assert prints == "1 4 5"
    assert {stub.declaration.path for stub in report.stubs} == {"Library.cs", "Program.cs"}
