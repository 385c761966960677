"""The python-api and csharp-api surfaces."""

import pytest

from compat_harness.diff import Comparison, Versions
from compat_harness.reports import release_notes
from tests.support.repository_diff import between, kinds, the
from tests.support.repository_memory import ENVS, RUNTIME, TRAINERS

PYTHON = """\
class Base:
    def shared(self): ...

class Tool(Base):
    size = 1
    def use(self, what: str, times=1): ...
    def _secret(self): ...

def make(): ...
"""
CSHARP = """\
namespace Unity.Tools
{
    public interface IPart { void Fit(int slot); }
    internal interface IHidden { }
    public enum Mode { Slow, Fast }
    public delegate void Handler(int code);
    public class Tool : ToolBase, IPart, IHidden
    {
        public int maxStep, other;
        public float Speed { get; set; }
        public Tool(int size = 1) { }
        public void Fit(int slot) { }
        public virtual int Use(System.String what) { return 0; }
        protected void Help() { }
        internal void Inside() { }
        public class Part { }
#if UNITY_EDITOR
        public void Draw() { }
#endif
    }
}
"""
BASE = "namespace Unity.Tools { public class ToolBase { public void Shared() { } } }"


def planted(draft, path, source, old, new):
    draft.write({path: source, f"{RUNTIME}/ToolBase.cs": BASE})
    draft.commit()
    draft.edit(path, old, new)
    return draft.changes()


@pytest.mark.parametrize(
    ("old", "new", "level", "kind", "said"),
    [
        ("def make(", "def _make(", "break", "name-removed", "mlagents_envs.tool.make was removed"),
        ("def shared(", "def _shared(", "break", "name-removed", "Base.shared was removed"),
        ("    size = 1\n", "", "break", "name-removed", "Tool.size"),
        (", times=1", "", "break", "signature-changed", "lost times"),
        ("times=1", "times", "break", "signature-changed", "now requires times"),
        ("what: str,", "what: str, *,", "break", "signature-changed", "takes times in another way"),
        ("def make(): ...", "make = 1", "break", "name-changed", "from function to attribute"),
        ("Tool(Base):", "Tool:\n    def shared(self): ...", "break", "base-removed", "Base"),
        ("    def use", "    @abc.abstractmethod\n    def use", "break", "abstract-added", "Tool.use"),
        ("times=1", "times=2", "warning", "default-changed", "defaults to 2"),
        ("what: str", "what: bytes", "warning", "type-changed", "from str to bytes"),
    ],
)
def test_python_changes(draft, old, new, level, kind, said):
    [finding] = planted(draft, f"{ENVS}/tool.py", f"import abc\n{PYTHON}", old, new)
    assert (finding.level, finding.surface, finding.kind) == (level, "python-api", kind)
    assert said in finding.message
    assert finding.where == f"{ENVS}/tool.py"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("_secret", "_hidden"),
        ("times=1", "times=1, more=2"),
        ("what: str", "what: Optional[str]"),
        ("def make(): ...", "from mlagents_envs.timers import reset_timers as make"),
    ],
)
def test_harmless_python_changes(draft, old, new):
    assert planted(draft, f"{ENVS}/tool.py", PYTHON, old, new) == []


def test_a_method_that_an_unchanged_base_still_offers(draft):
    draft.write({f"{ENVS}/base.py": "class Base:\n    def use(self): ...\n"})
    source = "from mlagents_envs.base import Base\nclass Tool(Base):\n    def use(self): ...\n"
    assert planted(draft, f"{ENVS}/tool.py", source, "def use(self): ...", "pass") == []


def test_imports_that_go_round_in_a_circle_are_unread(draft):
    draft.write({f"{ENVS}/tool.py": "def make(): ..."})
    draft.commit()
    circle = {"tool": "kit", "kit": "tool"}
    draft.write({f"{ENVS}/{a}.py": f"from mlagents_envs.{b} import make" for a, b in circle.items()})
    assert the(draft.changes(), "unread").surface == "python-api"


def test_a_name_that_a_package_passed_on(draft):
    draft.edit(f"{ENVS}/registry/__init__.py", "    default_registry,\n", "")
    assert "registry.default_registry" in the(draft.changes(), "name-removed").message


def test_a_function_moves(draft):
    draft.write({f"{ENVS}/tool.py": PYTHON})
    draft.commit()
    draft.edit(f"{ENVS}/tool.py", "def make(): ...", "")
    draft.write({f"{ENVS}/kit.py": "def make(): ..."})
    assert the(draft.changes(), "name-moved").message == "mlagents_envs.tool.make moved to mlagents_envs.kit."


def test_the_gym_wrapper_moves(draft):
    draft.move("gym-unity/gym_unity/envs/__init__.py", f"{ENVS}/gym_env.py")
    draft.remove("gym-unity")
    assert the(draft.changes(), "name-moved").message.endswith("can now be found in mlagents_envs.gym_env.")


def test_the_package_is_renamed():
    found = between("0.12.1", "0.15.0")
    assert any("mlagents.envs became mlagents_envs" in f.message for f in found)
    assert not any("UnityEnvironment was removed" in f.message for f in found)


def test_no_code_is_run(draft, tmp_path):
    draft.write({f"{ENVS}/__init__.py": f"open({str(tmp_path / 'ran')!r}, 'w')\n"})
    draft.edit(f"{ENVS}/timers.py", "def reset_timers", "def clear_timers")
    assert "name-removed" in kinds(draft.changes())
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("old", "new", "kind", "said"),
    [
        ("public class Tool ", "internal class Tool ", "type-hidden", "Unity.Tools.Tool is no longer public"),
        ("public class Part { }", "", "type-removed", "Tool.Part was removed"),
        ("namespace Unity.Tools", "namespace Unity.Kit", "namespace-changed", "Unity.Tools to Unity.Kit"),
        ("public class Tool ", "public sealed class Tool ", "type-changed", "is now sealed"),
        ("ToolBase, IPart,", "ToolBase,", "type-changed", "no longer derives from IPart"),
        ("protected void Help() { }", "", "member-removed", "Tool.Help() was removed"),
        ("public void Draw() { }", "", "member-removed", "Tool.Draw() was removed"),
        ("maxStep, other", "maxStep", "member-removed", "Tool.other was removed"),
        ("Slow, Fast", "Slow", "member-removed", "Mode.Fast was removed"),
        ("maxStep", "MaxStep", "member-renamed", "Tool.maxStep is now MaxStep"),
        ("public float Speed", "internal float Speed", "member-hidden", "no longer public"),
        ("public float Speed", "protected float Speed", "member-hidden", "is now protected"),
        ("protected void Help", "void Help", "member-hidden", "no longer open to subclasses"),
        ("get; set;", "get; private set;", "signature-changed", "can no longer be set"),
        ("float Speed", "double Speed", "signature-changed", "from float to double"),
        ("float Speed", "static float Speed", "signature-changed", "is now static"),
        ("String what)", "String what, int n = 1)", "signature-changed", "now takes (String, int)"),
        ("virtual int", "int", "signature-changed", "can no longer be overridden"),
        ("size = 1", "size", "signature-changed", "requires a parameter that was optional"),
        ("int code", "long code", "signature-changed", "Handler.Invoke(int) now takes (long)"),
        ("int slot); }", "int slot); void Drop(); }", "abstract-added", "IPart.Drop()"),
        ("Slow, Fast", "Fast = 1, Slow", "value-changed", "Mode.Slow went from 0 to 2"),
        ("protected void Help", "[Obsolete] protected void Help", "deprecated", "Help() is now obsolete"),
    ],
)
def test_csharp_changes(draft, old, new, kind, said):
    [finding] = (f for f in planted(draft, f"{RUNTIME}/Tool.cs", CSHARP, old, new) if f.kind != "added")
    assert (finding.surface, finding.kind) == ("csharp-api", kind)
    assert finding.level == ("warning" if kind in ("value-changed", "deprecated") else "break")
    assert said in finding.message


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("internal void Inside() { }", ""),
        ("IPart, IHidden", "IPart"),
        ("System.String what", "String thing"),
        ("size = 1", "size = 1, params int[] more"),
        ("public int maxStep, other;", "public int other; public int maxStep { get; set; }"),
        ("{ return 0; }", "{\n#if A\nif (a) {\n#else\nif (b) {\n#endif\n} return 1; }"),
    ],
)
def test_harmless_csharp_changes(draft, old, new):
    assert planted(draft, f"{RUNTIME}/Tool.cs", CSHARP, old, new) == []


def test_additions_are_in_the_notes(draft):
    more = "public void Draw(int n) { } public Tool(bool b) { } public enum Ink { } internal int Secret;"
    more += " public override string ToString() { return null; }"
    found = planted(draft, f"{RUNTIME}/Tool.cs", CSHARP, "public class Part", f"{more} public class Part")
    said = ["New public types: Tool.Ink.", "New members: Tool(bool) and Tool.Draw(int)."]
    assert [finding.message for finding in found] == said
    notes = release_notes.changes(Comparison(Versions(None, None), Versions(None, None), found))
    assert all(sentence in notes for sentence in said)


def test_a_member_that_an_unchanged_base_or_part_still_offers(draft):
    draft.write({f"{RUNTIME}/Part.cs": "public partial class Tool : ToolBase { }"})
    source = "public partial class Tool { public new void Shared() { } }"
    assert planted(draft, f"{RUNTIME}/Tool.cs", source, "public new void Shared() { }", "") == []


def test_the_extensions_package(draft):
    draft.edit("com.unity.ml-agents.extensions/Runtime/GridSensor.cs", "CellCount", "Cells")
    assert "GridSensor.CellCount" in the(draft.changes(), "member-removed").message


def test_what_plugins_import_from_the_trainer_counts_and_the_rest_does_not(draft):
    draft.edit(f"{TRAINERS}/subprocess_env_manager.py", "class UnityEnvWorker", "class Worker")
    assert draft.changes() == []
    draft.edit(f"{TRAINERS}/stats.py", "def write_stats(", "def write(")
    assert any("stats.StatsWriter.write_stats was removed" in finding.message for finding in draft.changes())


def test_a_package_that_moves_is_found_in_its_new_place_and_not_at_a_namesake(draft):
    draft.write({f"{ENVS}/kit/{name}.py": f"class {name.title()}: ..." for name in ("saw", "axe", "awl")})
    draft.commit()
    draft.move(f"{ENVS}/kit", f"{ENVS}/tools")
    draft.write({f"{ENVS}/aside.py": "def Saw(): ..."})
    assert "can now be found in mlagents_envs" in the(draft.changes(), "name-moved").message
    draft.remove(f"{ENVS}/tools")
    assert "mlagents_envs.kit was removed" in the(draft.changes(), "name-removed").message
