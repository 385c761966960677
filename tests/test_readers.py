"""The model and scene readers, on small made-up files and, where they are at hand, on upstream's own."""

import random
import struct
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from compat_harness import models
from compat_harness.behaviors import BALL, Behavior
from compat_harness.contract import scenes
from compat_harness.errors import SetupError, UsageError
from compat_harness.players.simulated.tasks import Ball
from compat_harness.source.trees import FolderTree
from tests.support.players import ROOT
from tests.support.repository import write

UPSTREAM = ROOT.parent / "shared/upstream/data"
needs_upstream = pytest.mark.skipif(not UPSTREAM.is_dir(), reason="upstream's sample files are not beside this clone")


def text(word):
    return struct.pack("<i", len(word)) + word.encode()


def ints(*values):
    return struct.pack(f"<i{len(values)}i", len(values), *values)


def barracuda(**changes):
    constants = {"version_number": 2, "is_continuous_control": 1, "action_output_shape": 2, "weight": 0.5} | changes
    tensors = b"".join(text(name) + ints(1) + struct.pack("<qii", n, 4, 1) for n, name in enumerate(constants))
    layer = (
        text("constants") + bytes(16) + ints() * 3 + bytes(16) + ints() + struct.pack("<i", len(constants)) + tensors
    )
    one = struct.pack("<i", 1)
    header = (
        struct.pack("<q", 16) + one + text("vector_observation") + ints(-1, 1, 1, 8) + one + text("action") + ints()
    )
    return header + one + layer + struct.pack(f"<{len(constants)}f", *constants.values())


def read(folder, content, behavior=BALL, suffix="nn"):
    (folder / f"model.{suffix}").write_bytes(content)
    return models.read(folder / f"model.{suffix}", behavior)


@pytest.mark.parametrize(
    ("changes", "behavior", "words"),
    [
        ({"weight": float("inf")}, BALL, "not finite"),
        ({"action_output_shape": 3}, BALL, "3 continuous"),
        ({"is_continuous_control": 0}, BALL, "0 continuous"),
        ({}, replace(BALL, observations=((9,),)), "observations"),
        ({}, replace(BALL, observations=((8,), (20, 20, 3))), "observations"),
    ],
)
def test_a_model_that_does_not_fit(tmp_path, changes, behavior, words):
    assert read(tmp_path, barracuda()).version == 2
    with pytest.raises(models.InvalidModel, match=words):
        read(tmp_path, barracuda(**changes), behavior)


@given(st.integers(0, len(barracuda()) - 1), st.sampled_from(["nn", "onnx"]))
def test_no_beginning_of_a_model_is_a_model(tmp_path_factory, length, suffix):
    with pytest.raises(models.InvalidModel):
        read(tmp_path_factory.getbasetemp(), barracuda()[:length], suffix=suffix)


@given(st.integers(0, len(barracuda()) - 4), st.binary(min_size=4, max_size=4))
def test_a_damaged_model_is_read_or_refused_cleanly(tmp_path_factory, position, junk):
    content = barracuda()
    try:
        assert read(tmp_path_factory.getbasetemp(), content[:position] + junk + content[position + 4 :]).constants
    except models.InvalidModel as error:
        assert str(error)


@needs_upstream
def test_upstreams_own_models():
    assert models.read(UPSTREAM / "models/3DBall.48bb6b8cc.nn", BALL).version == 2
    assert models.read(UPSTREAM / "models/3DBallHard.onnx", replace(BALL, observations=((45,),))).version == 2


@needs_upstream
@pytest.mark.parametrize("era", ["0.13.0", "48bb6b8cc", "develop-2023-07"])
def test_upstreams_own_prefabs(tmp_path, era):
    prefab = (UPSTREAM / f"prefabs/3DBall.{era}.prefab").read_bytes()
    write(tmp_path, {"Project/Assets/ML-Agents/Examples/3DBall/Prefabs/3DBall.prefab": prefab.replace(b"\n", b"\r\n")})
    assert scenes.ball(FolderTree(tmp_path, era)) == (BALL,)


def block(number, owner, *lines):
    return "\n  ".join([f"--- !u!114 &{number}\nMonoBehaviour:", f"m_GameObject: {{fileID: {owner}}}", *lines]) + "\n"


def instances(guid, count):
    return f"  m_SourcePrefab: {{fileID: 100100000, guid: {guid}, type: 3}}\n" * count


def test_a_scene_with_nested_prefabs_and_sensors_on_children(tmp_path):
    agent = (
        block(
            1,
            10,
            "VectorObservationSize: 3",
            "NumStackedVectorObservations: 2",
            "m_NumContinuousActions: 1",
            "BranchSizes: 0300000010000000",
            "m_BehaviorName: Big Dog",
            "TeamId: 1",
        )
        + block(2, 10, "m_Father: {fileID: 0}")
        + block(3, 11, "m_Father: {fileID: 2}")
        + block(4, 11, "m_Camera: {fileID: 5}", "m_SensorName: Eye", "m_Width: 30", "m_Height: 20", "m_Grayscale: 1")
        + block(5, 11, "m_SensorName: Rays", "m_DetectableTags:", "- wall", "- goal", "m_RaysPerDirection: 1")
        + block(6, 10, "maxStep: 0", "MaxStep: 70", "DecisionPeriod: 4")
    )
    files = {
        "Agent.prefab": agent,
        "Area.prefab": instances("aa", 2),
        "Scenes/Park.unity": instances("bb", 3),
        "Scenes/Empty.unity": "",
    }
    files |= {"Agent.prefab.meta": "guid: aa", "Area.prefab.meta": "guid: bb"}
    write(tmp_path / "Project/Assets", files)
    tree = FolderTree(tmp_path, "here")

    found = scenes.behaviors(tree, scenes.find(tree, "park"))
    assert found == (
        Behavior("Big Dog", ((20, 30, 1), (12,), (6,)), 1, (3, 16), agents=6, team=1, decision_period=4, max_steps=70),
    )
    with pytest.raises(SetupError, match="C# code"):
        scenes.behaviors(tree, scenes.find(tree, "Assets/Scenes/Empty.unity"))
    with pytest.raises(UsageError, match="no scene"):
        scenes.find(tree, "Parc")
    write(tmp_path / "Project/Assets", {"Area.prefab": instances("bb", 1)})
    with pytest.raises(SetupError, match="nest deeper"):
        scenes.behaviors(tree, scenes.find(tree, "Park"))


@pytest.mark.parametrize("seed", range(3))
def test_the_ball_falls_off_alone_and_stays_on_for_a_good_policy(seed):
    def steps_survived(policy):
        ball = Ball(random.Random(seed))
        return next((step for step in range(5000) if ball.step(policy(*ball.observe(8)), ())[1]), 5000)

    def balance(about_z, about_x, x, y, z, vx, vy, vz):
        return [x + vx - 25 * about_z, -z - vz - 25 * about_x]

    assert steps_survived(lambda *observed: [1.0, 0.0]) < 500
    assert steps_survived(balance) == 5000
