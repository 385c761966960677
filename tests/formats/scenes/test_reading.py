"""The behaviours of scenes, and what is said about the parts that are not read."""

import pytest

from compat_harness.behaviors import BALL, Behavior
from compat_harness.errors import SetupError, UsageError
from compat_harness.formats import scenes
from compat_harness.source.trees import FolderTree
from tests.formats.scenes.unity import agent, document, game_object, instance, project, ref, script
from tests.support.players import ROOT

UPSTREAM = ROOT.parent / "shared/upstream/data"
CAMERA = {"m_SensorName": "Eye", "m_Width": 30, "m_Height": 20}


def read(tmp_path, scene, files=()):
    return scenes.read(project(tmp_path, {"Main.unity": scene, **dict(files)}), "Assets/Main.unity")


def observations(found):
    assert found.unread == ()
    [behavior] = found.behaviors
    return behavior.observations


@pytest.mark.skipif(not UPSTREAM.is_dir(), reason="upstream's sample files are not beside this clone")
@pytest.mark.parametrize("era", ["0.13.0", "48bb6b8cc", "develop-2023-07"])
def test_upstreams_own_prefabs(tmp_path, era):
    prefab = tmp_path / "Project/Assets/ML-Agents/Examples/3DBall/Prefabs/3DBall.prefab"
    prefab.parent.mkdir(parents=True)
    prefab.write_bytes((UPSTREAM / f"prefabs/3DBall.{era}.prefab").read_bytes().replace(b"\n", b"\r\n"))
    assert scenes.playable(FolderTree(tmp_path, era), None)[0] == (BALL,)


def test_nested_prefabs_with_sensors_on_children_in_the_order_of_their_names(tmp_path):
    dog = (
        agent("Big Dog", brain={"NumStackedVectorObservations": 2}, TeamId=1, m_Model=ref(1, "Dog.onnx"))
        + script(14, 10, "DecisionRequester", DecisionPeriod=4)
        + game_object(20, "Head", father=11)
        + script(22, 20, "RayPerceptionSensorComponent3D", sensorName="rays", detectableTags=["a"], raysPerDirection=1)
        + script(23, 20, "CameraSensorComponent", **CAMERA, m_Grayscale=1)
        + game_object(30, "Spare", father=11, active=0)
        + script(32, 30, "CameraSensorComponent", **CAMERA)
    )
    files = {"Dog.prefab": dog, "Area.prefab": instance(1, "Dog.prefab") + instance(2, "Dog.prefab"), "Dog.onnx": ""}
    found = read(tmp_path, "".join(instance(number, "Area.prefab") for number in (1, 2, 3)), files)
    shapes = ((20, 30, 1), (9,), (6,))
    assert found.behaviors == (Behavior("Big Dog", shapes, 1, (3,), agents=6, team=1, decision_period=4, max_steps=70),)
    assert (found.unread, found.models) == ((), {"Big Dog": "Assets/Dog.onnx"})


def test_a_render_texture_is_an_image_as_in_gridworld(tmp_path):
    sensor = script(
        14, 10, "RenderTextureSensorComponent", m_SensorName="Eye", m_RenderTexture=ref(1, "A.renderTexture")
    )
    [sentence] = read(tmp_path, agent() + sensor).unread
    assert "RenderTextureSensorComponent" in sentence
    texture = {"A.renderTexture": document(1, "RenderTexture", m_Width=84, m_Height=64)}
    assert observations(read(tmp_path, agent() + sensor, texture)) == ((64, 84, 3), (3,))


def test_an_outer_prefab_renames_the_behaviour_as_in_walker(tmp_path):
    sizes = [(12, "m_BrainParameters.VectorObservationSize", 243), (12, "m_BrainParameters.vectorObservationSize", 9)]
    platform = instance(7, "Ragdoll.prefab", (12, "m_BehaviorName", "Walker"), *sizes)
    found = read(tmp_path, instance(1, "Area.prefab"), {"Ragdoll.prefab": agent("Dynamic"), "Area.prefab": platform})
    assert [(each.name, each.observations) for each in found.behaviors] == [("Walker", ((243,),))]


def test_rigid_bodies_are_counted_as_in_crawler(tmp_path):
    legs = "".join(
        game_object(number, "Leg", father=11) + document(number + 2, "Rigidbody", m_GameObject=ref(number))
        for number in range(100, 190, 10)
    )
    used = ("ModelSpaceTranslations", "ModelSpaceRotations", "LocalSpaceRotations", "ModelSpaceLinearVelocity")
    settings = {f"Use{name}": 1 for name in used}
    sensor = script(14, 10, "RigidBodySensorComponent", RootBody=ref(102), VirtualRoot=ref(10), Settings=settings)
    assert observations(read(tmp_path, agent(brain={"VectorObservationSize": 32}) + legs + sensor)) == ((126,), (32,))


def test_code_that_switches_behaviours_gives_both_as_in_walljump(tmp_path):
    source = """class Jumper : Agent { string m_Big = "Big";
        void Choose() { SetModel(m_Big, a); SetModel("Small", b); /* SetModel("Old", c); */ } }"""
    files = {"Jumper.prefab": agent("Small", agent_script="Jumper"), "Jumper.cs": source}
    found = read(tmp_path, "".join(instance(number, "Jumper.prefab") for number in (1, 2, 3, 4)), files)
    assert [(each.name, each.agents) for each in found.behaviors] == [("Small", 2), ("Big", 2)]
    assert "between the behaviours Small and Big" in found.unread[0]


def test_observable_members(tmp_path):
    files = {
        "Pup.cs": "class Pup : Dog { [Observable(numStackedObservations: 9)] Vector2 Tilt => tilt; }",
        "Dog.cs": 'class Dog : Agent { [Observable("a")] float age; [Observable] Mood mood; }',
    }
    assert observations(read(tmp_path, agent(agent_script="Pup", m_ObservableAttributeHandling=1), files)) == (
        (18,),
        (3,),
    )
    found = read(tmp_path, agent(agent_script="Pup", m_ObservableAttributeHandling=2), files)
    assert found.behaviors[0].observations == ((1,), (18,), (3,))
    assert "Dog.mood, an [Observable] of type Mood" in found.unread[0]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("class Extra : Unity.MLAgents.Sensors.SensorComponent {}", "the observations of the sensor Extra"),
        ("class Extra : Middle {}", "the actions of the actuator Extra"),
        ("class Extra : CameraSensorComponent {}", "the observations of the sensor Extra"),
        (None, "source is not in the project"),
        ("class Extra { void A() { p.BrainParameters.VectorObservationSize = 4; } }", "sets VectorObservationSize"),
        ("class Extra { void A() { o.AddComponent<GridSensorComponent>(); } }", "GridSensorComponent that Extra adds"),
        ("class Extra { void A() { agent.SetModel(name, model); } }", "names that Extra gives to SetModel"),
    ],
)
def test_what_code_decides_is_named(tmp_path, source, words):
    files = {"Middle.cs": "class Middle : ActuatorComponent {}"} | ({"Extra.cs": source} if source else {})
    [sentence] = read(tmp_path, agent() + script(14, 10, "Extra", **CAMERA), files).unread
    assert words in sentence


def test_agents_that_a_script_may_create_are_named(tmp_path):
    spawner = game_object(1, "Spawner") + script(3, 1, "Spawn", prefab=ref(10, "Dog.prefab"))
    found = read(tmp_path, spawner, {"Dog.prefab": agent(), "Spawn.cs": ""})
    assert found.unread == ("Not read: the agents that a script may create from Dog.prefab.",)


def test_agents_that_do_not_train_are_left_out_and_agents_that_disagree_are_named(tmp_path):
    changes = [(10, "m_IsActive", 0), (12, "m_BehaviorType", 2), (12, "m_BrainParameters.VectorObservationSize", 4)]
    text = "".join(instance(number, "Dog.prefab", change) for number, change in enumerate(changes, start=1))
    found = read(tmp_path, text + instance(9, "Dog.prefab"), {"Dog.prefab": agent()})
    assert found.behaviors[0].agents == 2
    assert [sentence.split(": ")[1] for sentence in found.left_out] == [
        "switched off in the scene.",
        "set to Inference Only.",
    ]
    assert "disagree" in found.unread[0]


def test_a_scene_that_cannot_be_simulated_says_why(tmp_path):
    blind = agent(brain={"VectorObservationSize": 0}) + script(14, 10, "Match3SensorComponent")
    project(tmp_path, {"Park.unity": blind, "Empty.unity": game_object(1, "Light")})
    tree = FolderTree(tmp_path, "here")
    with pytest.raises(SetupError, match=r"to C# code.*Match3SensorComponent"):
        scenes.playable(tree, "park")
    with pytest.raises(SetupError, match="no agent that trains"):
        scenes.playable(tree, "Assets/Empty.unity")
    with pytest.raises(UsageError, match="no scene"):
        scenes.playable(tree, "Parc")
