"""The tree's own scripts, after a change to what they use."""

import pytest

from compat_harness.errors import SetupError
from compat_harness.jobs.release import callers
from compat_harness.source.source_files import SourceFiles
from tests.support.repository_memory import PACKAGE, RUNTIME, MemoryTree

DIAL = f"{RUNTIME}/Dial.cs"
EDITOR = f"{PACKAGE}/Editor/Panel.cs"
EXTENSION = f"{PACKAGE}.extensions/Runtime/Panel.cs"
EXAMPLE = "Project/Assets/Examples/Panel.cs"
DECLARED = """
namespace Unity.MLAgents.Dials
{
    public interface IShown { void Show(); }
    public class Knob { }
    public class Dial : Knob
    {
        public Dial(int size) { }
        public Dial() { }
        public float Turn(int steps) { return 0; }
        internal int Notches;
        protected virtual void Click(int times) { }
        protected void Rest() { }
        public void Clear() { }
    }
    public static class Helpers { public static void Oil(this Dial dial) { } }
    public enum Way { Left, Right }
}
"""
USING = """using Unity.MLAgents.Dials;
class Panel : Dial, IShown
{
    public void Show() { }
    protected override void Click(int times) { }
    void Draw(object target, List<int> marks)
    {
        var dial = (Dial)target;
        dial.Turn(1);
        dial.Oil();
        Rest();
        Use(new Dial(2));
        Use(Way.Left);
        marks.Clear();
    }
}
"""


def found(old, new, *, followed=None, script=EDITOR, using=USING):
    before = MemoryTree({DIAL: DECLARED, script: using})
    after = before.edited(DIAL, old, new)
    if followed:
        after = after.edited(script, *followed)
    lines = callers.findings(SourceFiles(before), SourceFiles(after))
    return [(each.level, int(each.where.removeprefix(f"{script}:"))) for each in lines]


CHANGES = [
    ("Turn", "Spin", ("Turn", "Spin"), 9),
    ("int steps", "int steps, bool fast", ("Turn(1)", "Turn(1, true)"), 9),
    ("public float Turn", "float Turn", ("dial.Turn(1);", ""), 9),
    ("Oil", "Grease", ("Oil", "Grease"), 10),
    ("Rest", "Pause", ("Rest", "Pause"), 11),
    ("int size", "int size, int most", ("Dial(2)", "Dial(2, 3)"), 12),
    ("Left", "Back", ("Left", "Back"), 13),
    ("enum Way", "enum Side", ("Way", "Side"), 13),
    ("int times", "long times", ("int times", "long times"), 5),
    ("Show", "Reveal", ("Show", "Reveal"), 2),
]


@pytest.mark.parametrize(("old", "new", "followed", "line"), CHANGES)
def test_a_line_is_stale_until_it_follows(old, new, followed, line):
    assert found(old, new) == [("break", line)]
    assert found(old, new, followed=followed) == []


@pytest.mark.parametrize("script", [EXTENSION, EXAMPLE])
def test_extensions_and_examples(script):
    assert found("Turn", "Spin", script=script) == [("break", 9)]


def test_internal_members_are_for_the_packages_alone():
    assert found("Notches", "Marks", using=USING.replace("Turn(1)", "Notches++")) == [("break", 9)]
    assert found("public float Turn", "internal float Turn") == []
    assert found("public float Turn", "internal float Turn", script=EXAMPLE) == [("break", 9)]


def test_a_namespace_that_is_gone():
    assert ("break", 1) in found(".Dials", ".Knobs")
    assert found(".Dials", ".Knobs", followed=(".Dials", ".Knobs")) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Clear", "Empty"),
        ("float Turn(int steps)", "double Turn(long steps, bool fast = false)"),
        ("public float Turn(int steps) { return 0; }", "public Func<int, float> Turn;"),
        ("public float Turn(int steps) { return 0; }", "} static class More { static void Turn(this Dial d, int n) {}"),
    ],
)
def test_what_still_compiles_is_not_accused(old, new):
    using = "using Unity.MLAgents.Dials; class Panel { void Draw(Dial dial, List<int> marks) { USES } }"
    assert found(old, new, using=using.replace("USES", "dial.Turn(1); marks.Clear();")) == []


def test_a_member_that_moves_to_the_base_class():
    before = MemoryTree({DIAL: DECLARED, EDITOR: USING})
    rest = "protected void Rest() { }"
    after = before.edited(DIAL, rest, "").edited(DIAL, "class Knob {", f"class Knob {{ {rest}")
    assert callers.findings(SourceFiles(before), SourceFiles(after)) == []


def test_an_object_of_unknown_type_is_unread_unless_another_library_has_the_name():
    assert found("Turn", "Spin", using=USING.replace("dial.Turn(1)", "Each(one => one.Turn(1))")) == [("warning", 9)]
    assert found("Oil", "Grease", using=USING.replace("dial.Oil()", "Each(one => one.Oil())")) == [("warning", 10)]
    assert found("Clear", "Empty", using=USING.replace("dial.Oil()", "Each(one => one.Clear())")) == []


def test_a_script_that_does_not_parse_is_not_passed_over():
    with pytest.raises(SetupError, match=r"Panel\.cs does not parse"):
        found("Turn", "Spin", using=USING + "{")
