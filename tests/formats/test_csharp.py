"""The one reader of C#."""

import pytest

from compat_harness.formats.csharp import namespaces, syntax
from compat_harness.formats.csharp.types import declared_in
from compat_harness.formats.scenes.code import ScriptClass

EITHER_BASE = "class Dog :\n#if X // é\n  Agent\n#else\n  MonoBehaviour\n#endif\n"


@pytest.mark.parametrize(
    "heading",
    [EITHER_BASE, "class Dog :\n#if X\n  Unity.MLAgents.Agent\n#endif\n", "class Dog : /* ours */ Agent"],
)
def test_scenes_and_upgrade_see_the_same_base_class(heading):
    source = heading + "{}"
    assert (ScriptClass("Dog", source).base, declared_in(source)[0].bases) == ("Agent", ("Agent",))


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("heading", [EITHER_BASE, "#region é\n#endregion\nclass Dog\n"])
def test_a_node_has_its_position_in_the_source(heading, newline):
    source = (heading + "{ void Bark() {} }").replace("\n", newline)
    [method] = syntax.descendants(syntax.parse(source), "method_declaration")
    assert source.encode()[method.start_byte : method.end_byte] == b"void Bark() {}"
    assert syntax.line(method) == heading.count("\n") + 1


def test_a_branch_that_does_not_parse_costs_no_other_branch():
    source = "#if X\nusing A;\n#else\nusing B;\n#endif\n" + EITHER_BASE + "{}"
    assert namespaces.visible_in(source) == {"", "A", "B"}


def test_namespaces_are_read_from_code_and_not_from_comments_or_strings():
    source = """using Net = Unity.Barracuda;
        /* using Old;
           Unity.Barracuda.Model */
        namespace My.Game { class Dog {
            string a = "using Older;"; global::Unity.Barracuda.Model b;
            object c = Unity.Barracuda.Loader.Load();
            Their.Unity.Barracuda.Model d;
        } }"""
    assert namespaces.visible_in(source) == {"", "My", "My.Game"}
    assert namespaces.aliases_in(source) == {"Net": "Unity.Barracuda"}
    assert namespaces.lines_naming(source, "Unity.Barracuda") == [1, 5, 6]
    assert namespaces.lines_naming("using Barracuda;\nusing Unity.Barracuda;", "Barracuda") == [1]
