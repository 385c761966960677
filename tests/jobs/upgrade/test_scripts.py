"""Which lines of a script `upgrade` names. In each script, `// !` marks a break and `// ?` a warning."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from compat_harness.jobs.upgrade import upgrade
from compat_harness.system.progress import Progress
from tests.jobs.upgrade import packages
from tests.support import holdings
from tests.support.repository import write

USINGS = "using Unity.MLAgents; using Unity.MLAgents.Sensors;\n"
OVERRIDES = """
class Dog : Agent {
    [Header("first")]
    public override void OnActionReceived(float[] a) { // ! Override Agent.OnActionReceived(ActionBuffers). Add `using
        base.OnActionReceived(a); // !
    }
    public override void OnEpisodeBegin() { Closed(); Scale(1); Guarded(); }
    public override void Closed() {} // ! can no longer be overridden
    public override void CollectDiscreteActionMasks(DiscreteActionMasker m) { // ! WriteDiscreteActionMask
        m.SetMask(0); // ! IDiscreteActionMask.SetActionEnabled(int, int, bool)
    }
    // public override void OnActionReceived(float[] old) {}
    string text = "GetAction() maxStep";
}"""
CALLS = """
class Trainer {
    Agent one; Agent[] many; List<Agent> list; Dictionary<string, Agent> byName;
    void Step(Agent given) {
        one.GetAction(); // ! Agent.GetStoredActionBuffers()
        given?.GetAction(); // !
        many[0].maxStep = 1; // ! Agent.MaxStep
        byName["a"].GetAction(); // !
        foreach (var each in list) each.GetAction(); // !
        var found = GetComponent<Agent>();
        found.GetAction(); // !
        ((Agent)thing).GetAction(); // !
        if (thing is Agent cast) cast.Done(); // ? Agent.EndEpisode()
        list.ForEach(each => each.GetAction()); // ? could not be told
        var size = one.Brain.Size; // ! no longer public
        one.Brain = null; // ! can no longer be set
        var read = one.Brain;
        one.Scale(1); // ! is now static
        one.Guarded(); // ! is now protected
        var made = new Brain(1); // ! now takes (int, int)
        var set = new Agent { maxStep = 3 }; // !
    }
}"""
NAMESAKES = """
class Robot { public int maxStep; public void GetAction() {} public virtual void OnActionReceived(float[] a) {} }
class Arm : Robot { public override void OnActionReceived(float[] a) { GetAction(); maxStep = 1; } }
class Cat : Agent {
    new float[] GetAction() => null;
    void Step(Robot robot, int maxStep) {
        robot.GetAction(); GetAction(); maxStep++; input.GetAction(); transform.parent.maxStep = 1;
        { Agent other = null; }
        { Robot other = null; other.GetAction(); }
    }
    void Later() { maxStep = 2; } // !
    void Unhidden() { base.GetAction(); } // !
}
namespace Mine { class Mover {} class User { Mover mover; } }"""
OVERLOADS = """
class Eye {
    void See(VectorSensor sensor, float[] array, List<float> list, Queue<float> queue) {
        sensor.AddObservation(1f); sensor.AddObservation(transform.position.x);
        sensor.AddObservation(array); sensor.AddObservation(list); sensor.AddObservation(queue.ToArray());
        sensor.AddObservation(queue); // ! IList<float>
        sensor.AddObservation(list.Select(x => x * 2)); // !
    }
}"""
SENSORS = """
abstract class Base : ISensor { // ! Add ObservationSpec GetObservationSpec()
    public abstract int[] GetObservationShape();
    public int Write(float[] to) => 0; // ! Implement ISensor.Write(ObservationWriter)
}
class Leaf : Base { public override int[] GetObservationShape() => null; }
class Hidden : ISensor {
    int[] ISensor.GetObservationShape() => null; // !
    public ObservationSpec GetObservationSpec() => null;
}
abstract class Middle : SensorComponent {}
class Part : Middle { // ! CreateSensors()
    public override ISensor CreateSensor() => null; // !
}
class LaterPart : Part {}"""
TYPES = """
using Unity.MLAgents.Old; // ! Use Unity.MLAgents.New instead
class Holder {
    Channel channel; Sealed fine;
    DiscreteActionMasker masker; // ! Unity.MLAgents.Actuators.IDiscreteActionMask
    Mover first; // ! Add `using Unity.MLAgents.Actuators;`
    Mover second;
    Unity.MLAgents.Mover inFull; // ! Write Unity.MLAgents.Actuators.Mover
}
class Heir : Sealed {} // ! is now sealed"""


@pytest.fixture(scope="module")
def found_in(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packages")
    for version in ("1.9.1-preview", "2.0.1", "3.0.0"):
        write(folder / version, packages.files(version))

    def find(files, to="2.0.1", start="1.9.1-preview"):
        root = holdings.project(tmp_path_factory.mktemp("game"), start, files)
        answer = upgrade(root, str(folder / to), str(folder / start), None, Progress())
        return [finding for finding in answer.findings if finding.surface == "scripts"]

    return find


def assert_marked(findings, files):
    marks = {
        f"{path}:{number}": mark.groups()
        for path, code in files.items()
        for number, line in enumerate(code.splitlines(), 1)
        if (mark := re.search(r"// ([!?]) ?(.*)", line))
    }
    assert {each.where: "!" if each.level == "break" else "?" for each in findings} == {
        where: level for where, (level, _) in marks.items()
    }
    for where, (_, words) in marks.items():
        assert any(words in f"{each.message} {each.fix}" for each in findings if each.where == where)


@pytest.mark.parametrize(
    "code",
    [OVERRIDES, CALLS, NAMESAKES, OVERLOADS, SENSORS, TYPES],
    ids=["overrides", "calls", "namesakes", "overloads", "sensors", "types"],
)
def test_the_marked_lines_are_named_and_no_other(found_in, code):
    files = {"Assets/A.cs": USINGS + code}
    assert_marked(found_in(files), files)


def test_descent_is_followed_through_files_that_never_name_the_package(found_in):
    files = {
        "Assets/Base.cs": "namespace Game { public partial class Base : Unity.MLAgents.Agent {} }",
        "Assets/Part.cs": "namespace Game { partial class Base {\n void Step() { GetAction(); } // !\n} }",
        "Packages/mine/Dog.cs": "using Game; class Dog : Base {\n override void OnActionReceived(float[] a) {} // !\n}",
        "Assets/Spy.cs": "using Other; class Spy : Agent { override void OnActionReceived(float[] a) {} }",
        "Library/Copy.cs": USINGS + "class Copy : Agent { override void OnActionReceived(float[] a) {} }",
    }
    assert_marked(found_in(files), files)


def test_what_still_compiles_and_what_the_inference_library_takes_with_it(found_in):
    code = """using Unity.Barracuda; // ! Unity.Sentis
    // Unity.Barracuda.Tensor
    class Eye { void Write(ObservationWriter writer) {
        writer[0] = 1;
        writer[0, 1, 2] = 1; // ! channel, row, column
    } }"""
    files = {"Assets/A.cs": USINGS + code, "Assets/A.asmdef": '{"references": [\n"Unity.Barracuda" // !\n]}'}
    assert_marked(found_in(files, to="3.0.0", start="2.0.1"), files)


@pytest.mark.parametrize(("encoding", "ending"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")])
def test_a_script_gives_the_same_lines_however_it_is_saved(found_in, encoding, ending):
    code = f"// é\n#if UNITY_EDITOR\n{USINGS}#endif\n{OVERRIDES}"
    assert_marked(found_in({"Assets/A.cs": code.replace("\n", ending).encode(encoding)}), {"Assets/A.cs": code})


def test_a_script_that_does_not_parse_is_unread(found_in):
    [finding] = found_in({"Assets/A.cs": USINGS + "class {{{", "Assets/Unrelated.cs": "class {{{"})
    assert (finding.kind, finding.where) == ("unread", "Assets/A.cs")


@given(st.sampled_from([OVERRIDES, CALLS, SENSORS]), st.integers(0, 900), st.integers(1, 12))
def test_a_damaged_script_gives_only_lines_that_it_has(found_in, code, position, length):
    damaged = USINGS + code[:position] + code[position + length :]
    for finding in found_in({"Assets/A.cs": damaged}):
        assert finding.kind == "unread" or 0 < int(finding.where.partition(":")[2]) <= damaged.count("\n") + 1
