"""Reading behaviours from scenes and prefabs."""

import pytest

from compat_harness.behaviors import BALL, Behavior
from compat_harness.declarations import scenes
from compat_harness.errors import SetupError, UsageError
from compat_harness.source.trees import FolderTree
from tests.support.players import ROOT
from tests.support.repository import write

UPSTREAM = ROOT.parent / "shared/upstream/data"


needs_upstream = pytest.mark.skipif(not UPSTREAM.is_dir(), reason="upstream's sample files are not beside this clone")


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
