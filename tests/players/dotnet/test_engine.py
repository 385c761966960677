"""The engine stand-in and its host, as a game's scripts see them. One build serves every scene here."""

import json
import os
import re
import subprocess

import pytest

from compat_harness.formats.logs import diagnosis
from compat_harness.players.dotnet import build, toolchain
from compat_harness.players.dotnet.plan import Plan
from compat_harness.players.dotnet.scene import document
from compat_harness.players.dotnet.scene.document import Component, GameObject, script
from compat_harness.system.progress import Progress
from tests.support.repository_memory import RUNTIME, MemoryTree

pytestmark = pytest.mark.dotnet

SCRIPTS = """\
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Assertions;
using UnityEngine.Serialization;

public class Base : MonoBehaviour
{
    protected void Say(object text) { Debug.Log(name + " " + text); }
    void Awake() { Say("Awake"); }
}
public class Talker : Base
{
    void OnEnable() { Say("OnEnable"); }
    void Start() { Say("Start"); }
    void FixedUpdate() { Say("FixedUpdate"); }
    void Update() { Say("Update"); }
    void OnApplicationQuit() { Say("OnApplicationQuit"); }
    void OnDisable() { Say("OnDisable"); }
    void OnDestroy() { Say("OnDestroy"); }
}
public class Quitter : MonoBehaviour
{
    public int frames = 1;
    void Update() { if (--frames == 0) Application.Quit(); }
}
public class Clock : MonoBehaviour
{
    public float scale;
    public int capture;
    int steps;
    float stepLength;
    void Awake() { Time.timeScale = scale; Time.captureFramerate = capture; }
    void FixedUpdate() { steps++; stepLength = Time.deltaTime; }
    void Update() { Debug.Log($"[{steps}, {stepLength}, {Time.deltaTime}, {Time.time}]"); steps = 0; }
}
public class Thrower : MonoBehaviour
{
    void Start() { throw new InvalidOperationException("Thrown."); }
}
public class Checker : MonoBehaviour
{
    static readonly Unity.Profiling.ProfilerMarker marker = new Unity.Profiling.ProfilerMarker("Checker");
    void Start()
    {
        using (marker.Auto()) { UnityEngine.Profiling.Profiler.BeginSample("Start", this); }
        Debug.DrawRay(Vector3.zero, Vector3.up, Color.red);
        Debug.LogWarningFormat(this, "started {0}", Time.realtimeSinceStartup >= 0);
        Assert.IsNotNull(gameObject);
        Assert.AreApproximatelyEqual(0.3f, 0.1f * 3);
        Debug.Assert(false, "only logged");
        Assert.AreEqual(1, 2, "Counts.");
        Debug.Log("not reached");
    }
}
public class Caster : MonoBehaviour
{
    void Start()
    {
        RaycastHit hit;
        Debug.Log(Physics.Raycast(Vector3.zero, Vector3.forward * 9, out hit) + " " + hit.distance);
        Debug.Log(Physics.SphereCast(Vector3.zero, 1, Vector3.forward, out hit) + " " + hit.distance);
        Debug.Log(Physics.Raycast(Vector3.zero, Vector3.forward, out hit, 4));
        Debug.Log(Physics.Raycast(Vector3.zero, Vector3.forward, out hit, 9, 2));
        Debug.Log(Physics.Raycast(Vector3.zero, Vector3.back, out hit));
    }
}
public class Destroyer : MonoBehaviour
{
    public GameObject target;
    void Start() { Destroy(target); }
    void Update() { Debug.Log("gone " + (target == null)); }
}
public class Saved : MonoBehaviour, ISerializationCallbackReceiver
{
    [Serializable] public class Inner { public float scale; }
    [FormerlySerializedAs("oldCount")] public int count;
    [SerializeField] int[] sizes;
    public List<Inner> inners;
    public Saved other;
    int hidden;
    bool isRead;
    public void OnBeforeSerialize() {}
    public void OnAfterDeserialize() { isRead = true; }
    void Awake()
    {
        if (other) Debug.Log($"{count} {string.Join(",", sizes)} {inners[0].scale} {hidden} {isRead} {other.count}");
    }
}
public class Turner : MonoBehaviour
{
    static void Show(Vector3 v) { Debug.Log($"[{v.x}, {v.y}, {v.z}]"); }
    void Start()
    {
        Show(Quaternion.Euler(0, 90, 0) * Vector3.forward);
        Show(Quaternion.Euler(90, 90, 0) * Vector3.up);
        Show(Quaternion.Euler(10, 200, 30).eulerAngles);
        transform.parent.Rotate(Vector3.up, 90);
        Show(transform.position);
        transform.rotation = new Quaternion(0, 0, 0, 0);
        Show(transform.forward);
    }
}
public class Tracker : MonoBehaviour
{
    void OnApplicationQuit() { var at = transform.position; Debug.Log($"[{at.x}, {at.y}, {at.z}]"); }
}
public class Toucher : MonoBehaviour
{
    void OnTriggerEnter(Collider other) {}
}
public class Starved : MonoBehaviour
{
    void Start() { try { throw new OutOfMemoryException(); } catch (Exception) { Debug.Log("Hidden."); } }
}
public class Greedy : MonoBehaviour
{
    void Start() { Debug.Log(new byte[int.MaxValue].Length); }
}
"""


@pytest.fixture(scope="module")
def built():
    files = {f"{RUNTIME}/Nothing.cs": "class Nothing {}", "Project/Assets/Scripts.cs": SCRIPTS}
    with build.built(MemoryTree(files), Plan(project_scripts=("Project/Assets/Scripts.cs",)), Progress()) as held:
        yield held


@pytest.fixture
def play(built, tmp_path):
    def run(*objects, frames=1, arguments=()):
        quitter = GameObject("Quitter", [script("Quitter", frames=frames)])
        (tmp_path / document.FILE).write_text(document.files("Test", [quitter, *objects])[document.FILE])
        options = {"env": os.environ | toolchain.ENVIRONMENT, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        command = [*built.command, *document.HOST_ARGUMENTS, *arguments]
        return subprocess.run(command, cwd=tmp_path, text=True, timeout=120, check=False, **options).stdout.splitlines()

    return run


def placed(position, **more):
    vectors = {"m_LocalPosition": position, **more}
    return Component("Transform", {key: dict(zip("xyzw", map(str, v), strict=False)) for key, v in vectors.items()})


def test_messages_come_in_unitys_order_and_a_quit_waits_for_the_end_of_the_frame(play):
    early = Component(document.SCRIPT, {}, "Talker", order=-5)
    log = play(GameObject("B", [script("Talker")]), GameObject("A", [early]), GameObject("C", [early], active=False))
    later = ("Start", "FixedUpdate", "Update", "OnApplicationQuit", "OnDisable", "OnDestroy")
    waking = ["A Awake", "A OnEnable", "B Awake", "B OnEnable"]
    assert log == waking + [f"{name} {message}" for message in later for name in "AB"]


@pytest.mark.parametrize(
    ("scale", "capture", "steps", "frame"),
    [
        (20, 60, [16, 17, 17], 1 / 3),
        (1, 60, [0, 1, 1], 1 / 60),
        (1, 0, [1, 1, 1], 0.02),
        (100, 0, [16, 17, 17], 1 / 3),
        (-1, 0, [1, 1, 1], 0.02),
        (0, 60, [0, 0, 0], 0),
    ],
)
def test_fixed_steps_catch_up_with_the_scaled_frame(play, scale, capture, steps, frame):
    log = play(GameObject("A", [script("Clock", scale=scale, capture=capture)]), frames=3)
    frames = [json.loads(line) for line in log]

    assert [each[0] for each in frames] == steps
    assert frames[-1][1:] == pytest.approx([0.02 if scale else 0, frame, 3 * frame])


def test_the_first_log_file_is_the_one_that_is_written(play, tmp_path):
    assert play(GameObject("A", [script("Talker")]), arguments=["-logFile", "first.log", "-logfile", "last.log"]) == []
    assert "A Awake" in (tmp_path / "first.log").read_text()
    assert not (tmp_path / "last.log").exists()


def test_an_exception_is_logged_and_the_scene_goes_on(play):
    log = play(GameObject("A", [script("Thrower"), script("Talker")]))
    assert log.index("InvalidOperationException: Thrown.") < log.index("A Update")


def test_profiling_and_logging_change_nothing_and_a_false_assertion_throws(play):
    log = play(GameObject("A", [script("Checker")]))
    assert log[:2] == ["started True", "only logged"]
    assert log[2].startswith("AssertionException: Counts.")
    assert "not reached" not in log


def test_a_cast_hits_the_nearest_sphere_within_its_length_and_layers(play):
    balls = [GameObject(f"At {z}", [placed((0, 0, z)), Component("SphereCollider", {})]) for z in (8, 5)]
    assert play(GameObject("A", [script("Caster")]), *balls) == ["True 4.5", "True 3.5", "False", "False", "False"]


def test_a_destroyed_object_equals_null_from_the_next_frame(play):
    log = play(GameObject("A", [script("Destroyer", target={"ref": "b"})]), GameObject("B", id="b"), frames=2)
    assert log == ["gone False", "gone True"]


def test_every_field_is_filled_by_unitys_rules_before_any_script_wakes(play):
    first = script("Saved", oldCount=3, sizes="0200000001010000", inners=[{"scale": 0.5}], hidden=9, other={"ref": "b"})
    second = Component(document.SCRIPT, {"count": "4"}, "Saved", id="b")
    assert play(GameObject("A", [first]), GameObject("B", [second])) == ["3 2,257 0.5 0 True 4"]


def test_rotations_are_left_handed_and_turn_about_z_then_x_then_y(play):
    child = GameObject("Child", [placed((0, 0, 2)), script("Turner")], parent="a")
    log = play(GameObject("Parent", [placed((1, 0, 0))], id="a"), child)
    expected = [(1, 0, 0), (1, 0, 0), (10, 200, 30), (3, 0, 0), (0, 0, 1)]
    assert [json.loads(line) for line in log] == [pytest.approx(each, abs=1e-3) for each in expected]


def ball_after_two_seconds(play, tilt):
    floor = [placed((0, 0, 0), m_LocalRotation=tilt, m_LocalScale=(50, 1, 50)), Component("BoxCollider", {})]
    ball = [placed((0, 2, 0)), Component("SphereCollider", {}), Component("Rigidbody", {}), script("Tracker")]
    return json.loads(play(GameObject("Floor", floor), GameObject("Ball", ball), frames=100)[0])


def test_a_ball_comes_to_rest_on_a_level_floor(play):
    assert ball_after_two_seconds(play, (0, 0, 0, 1)) == pytest.approx([0, 1, 0], abs=0.01)


def test_a_ball_rolls_down_a_slope(play):
    x, _, z = ball_after_two_seconds(play, (0, 0, 0.1, 0.995))
    # Five sevenths of g sin(11.5 degrees), for two seconds, is 2.8 m.
    assert (x, z) == pytest.approx((-2.8, 0), abs=0.3)


@pytest.mark.parametrize(
    ("component", "lacks"),
    [(script("Toucher"), "the OnTriggerEnter message, which Toucher"), (Component("HingeJoint", {}), "HingeJoint")],
)
def test_what_the_engine_would_never_do_for_a_scene_is_a_gap(play, component, lacks):
    first_line = play(GameObject("A", [component]))[0]
    assert re.match(build.GAP_LINE, first_line)
    assert lacks in first_line


@pytest.mark.parametrize(("name", "cause"), [("Starved", "dotnet-shortage"), ("Greedy", None)])
def test_a_shortage_of_the_machine_shows_even_if_caught_but_an_impossible_array_is_none(play, tmp_path, name, cause):
    log = tmp_path / "player.log"
    log.write_text("\n".join(play(GameObject("A", [script(name)]))) + "\n")
    known = diagnosis.in_logs({"player": log})
    assert (known and known.cause) == cause
