"""`upgrade --patch`, applied with git."""

import codecs
import json
import subprocess

import pytest
import yaml

from compat_harness.jobs.upgrade import upgrade
from compat_harness.packages.unity_project import LOCK_FILE, ProjectFolder
from compat_harness.players.dotnet import toolchain
from compat_harness.reports import upgrade as report
from compat_harness.system.progress import Progress
from tests.formats.scenes import unity
from tests.jobs.upgrade.patching import CONTINUOUS, DISCRETE, SOURCES, Patcher, git_apply, scene, script
from tests.support import holdings
from tests.support.repository import write
from tests.support.systems import needs_git, needs_links

USINGS = "using Unity.MLAgents;\nusing Unity.MLAgents.Sensors;\n"
DOG = """using Unity.MLAgents;
// %s
class Dog : Agent {
\tpublic override void OnActionReceived(float[] a) {
\t\t/* %s */ maxStep = (int)a[0];
\t}
}"""
PATCHED_DOG = """using Unity.MLAgents;
using Unity.MLAgents.Actuators;
// %s
class Dog : Agent {
\tpublic override void OnActionReceived(ActionBuffers actionBuffers) {
\t\tvar a = actionBuffers.DiscreteActions;
\t\t/* %s */ MaxStep = (int)a[0];
\t}
}"""


@pytest.fixture(scope="module")
def patcher(tmp_path_factory):
    return Patcher(tmp_path_factory.mktemp("packages"))


def left(findings):
    return {finding.where: finding for finding in findings if not finding.patched}


@pytest.mark.parametrize("repository", [None, "game", "."])
@needs_git
def test_no_other_byte_changes_wherever_the_project_lies(patcher, tmp_path, repository):
    forms = {
        "crlf": (b"", "utf-8", "\r\n", "é"),
        "with mark": (codecs.BOM_UTF8, "utf-8", "\r\n", "é"),
        "año": (b"", "cp1252", "\r\n", "año “x”"),
        "japanese": (b"", "shift_jis", "\n", "表示する"),
        "wide": (codecs.BOM_UTF16_LE, "utf-16-le", "\r\n", "é"),
        "mac": (b"", "utf-8", "\r", "é"),
    }

    def saved(code):
        return {
            f"Assets/{name}.cs": mark + (code % (word, word)).replace("Dog", f"Dog{n}").replace("\n", end).encode(codec)
            for n, (name, (mark, codec, end, word)) in enumerate(forms.items())
        }

    root, files = tmp_path / "game", saved(DOG)
    for name in forms:
        files = script(name, "") | scene(name, DISCRETE) | files
    if repository:
        subprocess.run(["git", "init", "-q", tmp_path / repository], check=True)
    assert not left(patcher.apply(root, files))
    assert {path: (root / path).read_bytes() for path in saved(DOG)} == saved(PATCHED_DOG)
    assert json.loads((root / "Packages/manifest.json").read_text())["dependencies"]["com.unity.ml-agents"].endswith(
        "2.0.1"
    )
    assert [each for each in patcher.answer(root).findings if each.surface == "scripts"] == []


@pytest.mark.parametrize(
    ("scenes", "why"),
    [
        ({}, "No scene or prefab says"),
        (scene("Dog", DISCRETE) | scene("Puppy", CONTINUOUS), "continuous in Assets/Puppy.unity"),
        (scene("Dog"), "one kind of actions"),
        (scene("Dog", DISCRETE) | {"Assets/Binary.unity": b"\0\0\1"}, "Binary.unity was unread"),
        (scene("Dog", DISCRETE) | script("Set", "class Set { void A() { p.ActionSpec = s; } }"), "as the game runs"),
    ],
)
def test_the_kind_of_actions_is_never_guessed(patcher, tmp_path, scenes, why):
    files = script("Dog", DOG % ("", "")) | script("Puppy", "class Puppy : Dog {}") | scenes
    found = left(patcher.apply(tmp_path, files))
    assert why in found["Assets/Dog.cs:4"].fix
    assert (tmp_path / "Assets/Dog.cs").read_text() == (DOG % ("", "")).replace("maxStep", "MaxStep")
    again = patcher.answer(tmp_path, with_patch=False).findings
    assert {each.where for each in again if each.surface == "scripts"} == {"Assets/Dog.cs:4"}


@pytest.mark.parametrize(
    "member",
    [
        'public override void Heuristic(float[] a) { a[0] = Input.GetAxis("x"); }',
        "public override void Heuristic(float[] a) { Fill(a); }",
        "public override void OnActionReceived(float[] a) { a[0] /= 2; }",
        "int MaxStep; void Step() { maxStep = 1; }",
    ],
)
def test_what_could_change_a_value_is_left(patcher, tmp_path, member):
    code = f"{USINGS}class Dog : Agent {{ {member} }}"
    assert (
        "Not patched"
        in left(patcher.apply(tmp_path, script("Dog", code) | scene("Dog", DISCRETE)))["Assets/Dog.cs:3"].fix
    )
    assert (tmp_path / "Assets/Dog.cs").read_text() == code


AGENTS = {
    "Steer": (
        CONTINUOUS,
        """public override void OnActionReceived(float[] a) { a[0] *= 2; Seen = $"{a[0]} {a[1] / 2} {a.Length}"; }
        public override void Heuristic(float[] a) { System.Array.Clear(a, 0, a.Length); a[1] = 0.25f; }""",
    ),
    "Relay": (
        CONTINUOUS,
        """public override void OnActionReceived(float[] a) { base.OnActionReceived(a); Move(a); }
        void Move(float[] all) { Seen = string.Join(" ", all); }""",
    ),
    "Halve": (
        DISCRETE,
        """public override void OnActionReceived(float[] a) { var action = a[0] / 2; Seen = $"{action} {a[1]}"; }
        public override void Heuristic(float[] a) { a[0] = 2f; a[1] = Seen == "" ? 1.0f : 3; }""",
    ),
    "Pick": (
        DISCRETE,
        """public override void OnActionReceived(float[] a) { Seen = $"{(int)a[0]} {a[1] == 1f}"; }
        public override void CollectDiscreteActionMasks(DiscreteActionMasker m) {
            if (Seen != "") m.SetMask(0, new[] { 1, 2 }); else m.SetMask(0, new int[0]);
            m.SetMask(1, new int[] { 3 });
        }""",
    ),
}
DRIVER = """
using System; using System.Linq; using Unity.MLAgents.Actuators;
class Mask : IDiscreteActionMask {
    public string Seen = "";
    public void SetActionEnabled(int branch, int action, bool on) { if (!on) Seen += $"{branch}:{action} "; }
}
static class Program {
    static void Main() { %s }
    static void Both(Old.MLAgents.Agent old, Unity.MLAgents.Agent now, bool isDiscrete) {
        var floats = isDiscrete ? new float[] { 3, 1 } : new[] { 0.5f, -0.75f };
        var buffers = new ActionBuffers {
            ContinuousActions = new ActionSegment<float>(isDiscrete ? new float[0] : floats.ToArray()),
            DiscreteActions = new ActionSegment<int>(isDiscrete ? new[] { 3, 1 } : new int[0]),
        };
        var masker = new Old.MLAgents.DiscreteActionMasker(); var mask = new Mask();
        old.OnActionReceived(floats); old.Heuristic(floats); old.CollectDiscreteActionMasks(masker);
        now.OnActionReceived(buffers); now.Heuristic(buffers); now.WriteDiscreteActionMask(mask);
        Show(old, string.Join(" ", floats), masker.Seen);
        Show(now, string.Join(" ", buffers.ContinuousActions) + string.Join(" ", buffers.DiscreteActions), mask.Seen);
    }
    static void Show(object agent, string chosen, string masked) =>
        Console.WriteLine($"={agent.GetType().GetField("Seen").GetValue(agent)}|{chosen}|{masked}".Replace(',', '.'));
}"""


def printed(folder, originals, driver):
    """Runs the patched scripts in `folder` beside the originals, which move to the namespace `Old`."""
    write(folder / "old", {name: code.replace("Unity.", "Old.") for name, code in originals.items()})
    write(folder, {"Api.cs": SOURCES["2.0.1"], "Driver.cs": driver})
    program, log = folder / "Both.dll", folder / "log"
    with toolchain.held(Progress()) as tools:
        assert tools.csc(program, sorted(folder.rglob("*.cs")), "-warn:0", log=log), log.read_text()
        tools.make_runnable(program)
        assert tools.run(program, log=log) == 0, log.read_text()
    return [line for line in log.read_text().splitlines() if line.startswith("=")]


@pytest.mark.dotnet
def test_a_patched_agent_of_each_kind_gets_the_same_values(patcher, tmp_path):
    files, originals = {}, {"Api.cs": SOURCES["1.9.1-preview"]}
    for name, (brain, members) in AGENTS.items():
        code = f'{USINGS}namespace Unity.Game {{ class {name} : Agent {{ public string Seen = "";\n{members} }} }}'
        files |= script(name, code) | scene(name, brain)
        originals[f"{name}.cs"] = code
    assert not [each for each in left(patcher.apply(tmp_path / "game", files)) if ".cs" in each]
    calls = (
        f"Both(new Old.Game.{name}(), new Unity.Game.{name}(), {str(brain == DISCRETE).lower()});"
        for name, (brain, _) in AGENTS.items()
    )
    seen = printed(tmp_path, originals, DRIVER % " ".join(calls))
    assert seen[::2] == seen[1::2]
    assert seen[::2] == ["=1 -0.375 2|0 0.25|", "=0.5 -0.75|0.5 -0.75|", "=1.5 1|2 3|", "=3 True|3 1|0:1 0:2 1:3 "]


RETURNING = {
    "Fill": (CONTINUOUS, "var a = new float[2];\nif (Key == 0) return a;\na[Key - 1] += 0.5f;\nreturn a;\n"),
    "List": (CONTINUOUS, "return new[] {\nKey / 4f, // Steer\n-1f // Brake\n};"),
    "Seed": (DISCRETE, "float[] a = {1f,2,}; if (Key == 1) return new float[2]; a[1] = Key; return a;"),
    "Keys": (
        DISCRETE,
        """if (Key == 0) return new float[] { 1f, 2.0f }; else if (Key == 7) { return new float[2]; }
        System.Func<int> next = () => { return Key + 1; };
        switch (Key) { case 1: return new float[2] { Key, 3 }; }
        return new float[] { Key > 1 ? 3f : 0f, 0 };""",
    ),
}
RETURNING_DRIVER = """
using System; using Unity.MLAgents.Actuators;
static class Program {
    static void Main() { for (var k = 0; k < 3; k++) { %s } }
    static void Both(MLAgents.Agent old, Unity.MLAgents.Agent now, bool isDiscrete) {
        var buffers = new ActionBuffers {
            ContinuousActions = new ActionSegment<float>(isDiscrete ? new float[0] : new[] { 9f, 9f }),
            DiscreteActions = new ActionSegment<int>(isDiscrete ? new[] { 9, 9 } : new int[0]),
        };
        now.Heuristic(buffers);
        Console.WriteLine("=" + string.Join(" ", old.Heuristic()));
        Console.Write("=" + string.Join(" ", buffers.ContinuousActions));
        Console.WriteLine(string.Join(" ", buffers.DiscreteActions));
    }
}"""


def returning(name, body):
    members = f"public int Key; float[] last;\npublic override float[] Heuristic() {{{body}}}"
    return f"using MLAgents;\nnamespace Unity.Game {{ class {name} : Agent {{ {members} }} }}"


@pytest.mark.dotnet
def test_a_heuristic_that_returned_its_array_gives_the_same_values(patcher, tmp_path):
    files, originals = {}, {"Api.cs": SOURCES["0.14.0-preview"]}
    for name, (brain, body) in RETURNING.items():
        originals[f"{name}.cs"] = returning(name, body)
        files |= script(name, returning(name, body)) | scene(name, brain)
    assert not [each for each in left(patcher.apply(tmp_path / "game", files, "0.14.0-preview")) if ".cs" in each]
    calls = (
        f"Both(new Old.Game.{name} {{ Key = k }}, new Unity.Game.{name} {{ Key = k }}, {int(brain == DISCRETE)} > 0);"
        for name, (brain, _) in RETURNING.items()
    )
    seen = printed(tmp_path, originals, RETURNING_DRIVER % " ".join(calls))
    assert seen[::2] == seen[1::2]
    assert "".join(seen[::2]).replace(",", ".") == "=0 0=0 -1=1 0=1 2=0.5 0=0.25 -1=0 0=1 3=0 0.5=0.5 -1=1 2=3 0"


@pytest.mark.parametrize(
    ("body", "why"),
    [
        ("return last;", "a field"),
        ("return new float[3];", "number of actions"),
        ("return new float[Key];", "stated length"),
        ("return base.Heuristic();", "another heuristic"),
        ("return new[] { 0.5f, 1 };", "whole number"),
        ("var a = new float[2]; Fill(a); return a;", "hands `a` on"),
        ("var a = new float[2]; if (Key > 0) return a; return new[] { a[1], a[0] };", "another array"),
        ("\n#if A\nKey = 1;\n#endif\nreturn new float[2];", "#if"),
    ],
)
def test_a_returned_array_that_is_not_certain_is_left(patcher, tmp_path, body, why):
    files = script("Dog", returning("Dog", body)) | scene("Dog", DISCRETE)
    assert why in left(patcher.apply(tmp_path, files, "0.14.0-preview"))["Assets/Dog.cs:3"].fix
    assert f"float[] Heuristic() {{{body}}}" in (tmp_path / "Assets/Dog.cs").read_text()


SENSOR = """class %s : ISensor {
    public SensorCompressionType GetCompressionType() { return SensorCompressionType.PNG; }
    %s
}
"""
SENSORS = (
    SENSOR
    % ("Ear", "int[] shape; public Ear() { this.shape = new[] { 7 }; } public int[] GetObservationShape() => shape;")
    + SENSOR % ("Eye", "Size size; public int[] GetObservationShape() { return size.ToArray(); }")
    + """struct Size { public int[] ToArray() => new int[] { 4, 5, 3 }; }
    class Head : SensorComponent {
        public bool Sees;
        public override ISensor CreateSensor() { if (Sees) return new Eye(); return new Ear(); }
        public override int[] GetObservationShape() => null;
    }
    sealed class Lobe : SensorComponent {
        public override ISensor CreateSensor() => new Ear();
        public override int[] GetObservationShape() => null;
    }"""
)
SENSOR_DRIVER = """
using System;
static class Program {
    static void Main() {
        foreach (var sees in new[] { false, true }) {
            var old = new Old.Game.Head { Sees = sees }.CreateSensor();
            Console.WriteLine($"={string.Join(" ", old.GetObservationShape())} {old.GetCompressionType()}");
            foreach (var s in new Unity.Game.Head { Sees = sees }.CreateSensors())
                Console.WriteLine($"={string.Join(" ", s.GetObservationSpec().Shape)} {s.GetCompressionSpec().Type}");
        }
    }
}"""


@pytest.mark.dotnet
def test_a_patched_sensor_has_the_same_shape_and_compression(patcher, tmp_path):
    code = f"{USINGS}namespace Unity.Game {{\n{SENSORS} }}"
    assert not left(patcher.apply(tmp_path / "game", script("Head", code)))
    assert [each for each in patcher.answer(tmp_path / "game").findings if each.surface == "scripts"] == []
    seen = printed(tmp_path, {"Api.cs": SOURCES["1.9.1-preview"], "Head.cs": code}, SENSOR_DRIVER)
    assert seen == ["=7 PNG", "=7 PNG", "=4 5 3 PNG", "=4 5 3 PNG"]


IMAGE = "public int[] GetObservationShape() => new[] { 4, 5, 3 };"


@pytest.mark.parametrize(
    ("members", "others", "why"),
    [
        ("public int[] shape = { 1 }; public int[] GetObservationShape() => shape;", "", "could not be told"),
        (
            "int[] s = { 1 }; void A(int[] b) { s = b; } public int[] GetObservationShape() => s;",
            "",
            "could not be told",
        ),
        (IMAGE, "class Flat : Eye { public int[] GetObservationShape() => new[] { 1 }; }", "could not be told"),
        (IMAGE + " public int Write(ObservationWriter to) { to[0] = 1; return 1; }", "", "channels first"),
        ("public int[] GetCompressedChannelMapping() => null;", "", "channel mapping"),
        ("", "class A : SensorComponent { public override ISensor CreateSensor() => b.CreateSensor(); }", "an array"),
    ],
)
def test_a_sensor_that_is_not_certain_is_left(patcher, tmp_path, members, others, why):
    found = patcher.apply(tmp_path, script("Eye", USINGS + SENSOR % ("Eye", members) + others), to="3.0.0")
    assert any(why in each.fix for each in found if not each.patched)


def test_a_sensor_of_an_old_sdk_gets_the_new_writer(patcher, tmp_path):
    code = "class Ear : IWriting { float[] all;\npublic int Write(WriteAdapter to) {\nto.AddRange(all); return 1; } }"
    assert not left(patcher.apply(tmp_path, script("Ear", f"using MLAgents;\n{code}"), "0.14.0-preview"))
    expected = code.replace("WriteAdapter", "ObservationWriter").replace("AddRange", "AddList")
    assert (tmp_path / "Assets/Ear.cs").read_text().endswith(expected)


def test_a_reward_in_another_handler_does_not_follow_the_end_of_an_episode(patcher, tmp_path):
    code = """using MLAgents;
class Dog : Agent { void Listen() {
    Done();
    arm.OnDrop = () => { AddReward(-1); Done(); };
    arm.OnHit = () => { Done(); AddReward(-1); };
} void Score() { all.ForEach(each => Done()); AddReward(1); } }"""
    found = left(patcher.apply(tmp_path, script("Dog", code), "0.14.0-preview"))
    assert {where for where in found if ".cs" in where} == {"Assets/Dog.cs:5", "Assets/Dog.cs:6"}


def test_a_search_for_an_academy_of_ones_own_is_listed(patcher, tmp_path):
    files = script("School", "using MLAgents;\nclass School : Academy {}")
    files |= script("Dog", "class Dog { List<School> all;\nvoid A() { FindObjectOfType<School> (); }\n}")
    found = left(patcher.apply(tmp_path, files, "0.14.0-preview"))
    assert [where for where in found if "Dog" in where] == ["Assets/Dog.cs:2"]


@pytest.mark.parametrize(("order", "asked"), [((0, 1, 2), "3.0.0"), ((1, 0, 2), "2.0.1"), ((1, 2, 0), "3.0.0")])
def test_a_move_down_takes_the_higher_version_out_of_the_lock_file(tmp_path, order, asked):
    needs = {"com.unity.sentis": "2.1.0", "com.unity.modules.physics": "1.0.0"}
    entries = [
        ("com.unity.modules.physics", {"version": "1.0.0", "source": "builtin", "dependencies": {}}),
        ("com.unity.ml-agents", {"version": "3.0.0", "source": "registry", "dependencies": needs}),
        ("com.unity.sentis", {"version": "2.1.0", "source": "registry", "dependencies": {}}),
    ]

    def saved(kept):
        return json.dumps({"dependencies": dict(kept)}, indent=2).replace("\n", "\r\n").encode()

    holdings.project(tmp_path, asked, {LOCK_FILE: saved(entries[each] for each in order)})
    assert LOCK_FILE.encode() not in upgrade(tmp_path, "4.0.0", None, None, Progress(), with_patch=True).patch
    git_apply(tmp_path, upgrade(tmp_path, "2.0.1", None, None, Progress(), with_patch=True).patch)
    assert (tmp_path / LOCK_FILE).read_bytes() == saved(entries[:1])
    assert ProjectFolder(tmp_path).package.version == "2.0.1"


def test_an_overload_that_went_is_never_missed(patcher, tmp_path):
    code = """class Eye { void See(VectorSensor sensor, float[] xs) {
        sensor.AddObservation(xs.OrderBy(x => x));
        sensor.AddObservation(plugin.Readings());
        sensor.AddObservation(xs); sensor.AddObservation(transform.position.x / 2);
    } }"""
    found = patcher.apply(tmp_path, script("Eye", USINGS + code))
    assert [(each.where, each.level, each.patched) for each in found] == [
        ("Assets/Eye.cs:4", "break", True),
        ("Assets/Eye.cs:5", "warning", False),
    ]
    expected = f"{USINGS}using System.Linq;\n{code.replace('x => x)', 'x => x).ToList()')}"
    assert (tmp_path / "Assets/Eye.cs").read_text() == expected


def test_package_3_gets_its_axes_its_library_and_its_devices_once(patcher, tmp_path):
    code = """using Unity.Barracuda;
    class Eye { NNModel model; public InferenceDevice device;
        void Write(ObservationWriter to) {
            to[h, w + 1, c] = 1;
            to[h++, w, ch: c] = 1;
            to[ch: c, h: h, w: w] = 1;
            RayPerceptionSensor.Perceive(rays);
    } }"""
    prefab = unity.HEADER + unity.agent(m_InferenceDevice=3) + unity.script(14, 10, "Eye", device=3)
    prefab += unity.script(15, 10, "Other", m_InferenceDevice=3, device=3)
    override = "%YAML 1.1\n    - target: {}\n      propertyPath: m_InferenceDevice\n      value: 3\n"
    files = script("Eye", USINGS + code) | scene("Eye", m_InferenceDevice=1)
    files |= {"Assets/A.asmdef": '["Unity.Barracuda"]', "Assets/A.prefab": prefab, "Assets/B.unity": override}
    found = left(patcher.apply(tmp_path, files, "2.0.1", "3.0.0"))

    assert {each for each in found if "Assets" in each} == {"Assets/Eye.cs:7"}
    expected = (
        code.replace("Barracuda", "Sentis")
        .replace("NNModel", "ModelAsset")
        .replace("h, w + 1, c", "h: h, w: w + 1, ch: c")
    )
    assert (tmp_path / "Assets/Eye.cs").read_text() == USINGS + expected.replace("(rays)", "(rays, false)")
    assert (tmp_path / "Assets/A.asmdef").read_text() == '["Unity.Sentis"]'
    assert (tmp_path / "Assets/A.prefab").read_text() == prefab.replace("Device: 3", "Device: 2", 1).replace(
        "device: 3", "device: 2", 1
    )
    assert (tmp_path / "Assets/B.unity").read_text() == override.replace("3", "2")
    again = patcher.answer(tmp_path, "2.0.1", "3.0.0")
    assert again.patch == b""
    assert [each.where for each in again.findings if each.surface == "scripts"] == ["Assets/Eye.cs:7"]


def test_an_enum_that_only_moved_into_a_class_keeps_its_meaning(patcher, tmp_path):
    found = patcher.apply(tmp_path, scene("Dog", m_InferenceDevice=3), "2.0.1", "2.1.0-exp.1")
    assert [each for each in found if each.surface == "scene"] == []


def test_a_stored_field_that_went_is_named(patcher, tmp_path):
    found = patcher.apply(tmp_path, scene("Dog", m_Gone=1, m_InferenceDevice=0))
    assert {each.where: each.kind for each in found} == {"Assets/Dog.unity": "field-unserialised"}


def test_an_old_sdk_gets_the_migration_guides_advice(patcher, tmp_path):
    code = """using MLAgents;
class Dog : Agent {
    public override void AgentReset() { Done(); }
    public override void CollectObservations() { See(1f); AddVectorObs(1, 3); }
    public override void AgentAction(float[] a, string text) { x = a[0]; }
    void Update() { AddVectorObs(1, 3); }
    void Win() { Done(); AddReward(1); }
    int Period => agentParameters.numberOfActionsBetweenDecisions;
    void See(float x) { AddVectorObs(x); }
} class School : Academy {
    public override void AcademyReset() {}
    float Mass => resetParameters["mass"];
} class Pup : Agent { int Steps(Dog dog) => agentParameters.maxStep + dog.agentParameters.maxStep;
    void Unused() { AddVectorObs(1f); }
}"""
    found = left(patcher.apply(tmp_path, script("Dog", code) | scene("Dog", CONTINUOUS), "0.14.0-preview"))
    advice = {
        6: "AddOneHotObservation",
        7: "next episode",
        8: "Decision Requester",
        10: "no component",
        11: "OnEnvironmentReset",
        12: "GetWithDefault",
    }
    assert {where for where in found if ".cs" in where} == {f"Assets/Dog.cs:{line}" for line in advice}
    assert all(words in found[f"Assets/Dog.cs:{line}"].fix for line, words in advice.items())
    again = patcher.answer(tmp_path, "0.14.0-preview").findings
    # The patch added two `using` lines.
    assert {each.where for each in again if each.surface == "scripts"} == {f"Assets/Dog.cs:{n + 2}" for n in advice}
    assert "=> MaxStep + dog.MaxStep;\n    void Unused(VectorSensor sensor)" in (tmp_path / "Assets/Dog.cs").read_text()
    assert "See(VectorSensor sensor, float x) { sensor.AddObservation(x); }" in (tmp_path / "Assets/Dog.cs").read_text()
    assert (tmp_path / "Assets/Dog.cs").read_text().splitlines()[:7] == [
        "using Unity.MLAgents;",
        "using Unity.MLAgents.Actuators;",
        "using Unity.MLAgents.Sensors;",
        "class Dog : Agent {",
        "    public override void OnEpisodeBegin() { EndEpisode(); }",
        "    public override void CollectObservations(VectorSensor sensor) { "
        "See(sensor, 1f); sensor.AddOneHotObservation(1, 3); }",
        "    public override void OnActionReceived(ActionBuffers actionBuffers) { "
        "var a = actionBuffers.ContinuousActions; x = a[0]; }",
    ]


def test_a_bundled_sdk_is_to_be_deleted_and_its_files_are_not_listed(patcher, tmp_path):
    files = {f"Assets/ML-Agents/Examples/{name}/A.cs": "using MLAgents;" for name in ("3DBall", "Mine")}
    holdings.project(tmp_path, None, files | {"Assets/ML-Agents/Scripts/Academy.cs": SOURCES["0.14.0-preview"]})
    answer = patcher.answer(tmp_path, "0.14.0-preview")
    breaks = {each.where: each.fix for each in answer.findings if each.level == "break"}
    assert breaks.keys() == {"Assets/ML-Agents", "Assets/ML-Agents/Examples/Mine/A.cs:1"}
    assert "delete the folder" in breaks["Assets/ML-Agents"]
    git_apply(tmp_path, answer.patch)
    again = patcher.answer(tmp_path, "0.14.0-preview").findings
    assert [each.where for each in again if each.level == "break"] == ["Assets/ML-Agents"]
    assert list(json.loads((tmp_path / "Packages/manifest.json").read_text())["dependencies"]) == [
        "com.unity.ml-agents"
    ]


def test_a_type_of_the_examples_goes_with_a_bundled_sdk(patcher, tmp_path):
    files = {"Assets/ML-Agents/Examples/SharedAssets/Rays.cs": "namespace MLAgents { public class Rays {} }"}
    files |= {"Assets/ML-Agents/Scripts/Academy.cs": SOURCES["0.14.0-preview"]}
    holdings.project(tmp_path, None, files | script("Dog", "using MLAgents;\nclass Dog { Rays rays;\nint Rays2; }"))
    found = left(patcher.answer(tmp_path, "0.14.0-preview").findings)
    assert [where for where in found if where and "Dog" in where] == ["Assets/Dog.cs:2"]
    assert "SharedAssets/Rays.cs" in found["Assets/Dog.cs:2"].fix
    write(tmp_path, script("Dog", "using Unity.MLAgents;\nclass Dog { Rays rays; }"))
    assert "Assets/Dog.cs:2" in left(patcher.answer(tmp_path, "0.14.0-preview").findings)


def test_a_script_that_no_scene_can_name_says_so(patcher, tmp_path):
    found = left(patcher.apply(tmp_path, {"Assets/Dog.cs": DOG % ("", "")} | scene("Dog", DISCRETE)))
    assert "Assets/Dog.cs has no .meta file" in found["Assets/Dog.cs:4"].fix


def test_a_flat_config_gets_the_new_layout_and_keeps_its_comments(patcher, tmp_path):
    flat = "# Tuned\nDog:\n  trainer: ppo\n  # Small\n  batch_size: 64  # Not 128\n  hidden_units: 32\n"
    assert not left(patcher.apply(tmp_path, {"config/dog.yaml": flat}))
    text = (tmp_path / "config/dog.yaml").read_text()
    assert yaml.safe_load(text)["behaviors"]["Dog"]["network_settings"] == {"hidden_units": 32}
    assert "  # Tuned\n  Dog:\n" in text
    assert "      # Small\n      batch_size: 64  # Not 128\n" in text


@pytest.mark.parametrize(("dog", "is_patched"), [("{batch_size: 8}", True), ("{use_recurrent: false}", False)])
def test_a_default_section_is_kept_unless_a_behaviour_would_gain_from_it(patcher, tmp_path, dog, is_patched):
    default = "{trainer: ppo, batch_size: 64, use_recurrent: true, memory_size: 32, sequence_length: 4}"
    found = patcher.apply(tmp_path, {"config/dog.yaml": f"default: {default}\nDog: {dog}\n"})
    assert [each.patched for each in found if each.surface == "config"] == [is_patched]
    if is_patched:
        new = yaml.safe_load((tmp_path / "config/dog.yaml").read_text())
        sections = new["default_settings"], new["behaviors"]["Dog"]
        assert [each["hyperparameters"]["batch_size"] for each in sections] == [64, 8]


@needs_links
def test_a_file_behind_a_link_out_of_the_project_is_left(patcher, tmp_path):
    write(tmp_path / "shared", {"Dog.cs": f"{USINGS}class Dog : Agent {{ int A => maxStep; }}"})
    (tmp_path / "game/Assets").mkdir(parents=True)
    (tmp_path / "game/Assets/Shared").symlink_to(tmp_path / "shared")
    assert list(left(patcher.apply(tmp_path / "game", {}))) == ["Assets/Shared/Dog.cs:3"]


def test_the_output_ends_with_what_is_left(patcher, tmp_path):
    answer = patcher.answer(holdings.project(tmp_path / "game", "1.9.1-preview", script("Dog", DOG % ("", ""))))
    done, _, rest = report.as_text(answer, tmp_path / "a.patch").partition("Left to do by hand:")
    assert ("Dog.cs:5" in done, "Dog.cs:4" in done, "Dog.cs:5" in rest, "Dog.cs:4" in rest) == (
        True,
        False,
        False,
        True,
    )
    assert "- [ ] Assets/Dog.cs:4" in report.as_markdown(answer)
    patched = {each["where"] for each in report.as_document(answer)["findings"] if each["patched"]}
    assert patched == {"Assets/Dog.cs:5", "Packages/manifest.json"}
