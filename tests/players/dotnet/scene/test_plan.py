import json
from dataclasses import replace

import pytest

from compat_harness.behaviors import BALL, Behavior
from compat_harness.errors import SetupError, UsageError
from compat_harness.packages import package
from compat_harness.players.dotnet import scene
from compat_harness.players.dotnet.scene import document, project
from compat_harness.players.player import CHOSEN_SCENE, SINGLE_AGENT
from compat_harness.settings import Settings
from compat_harness.source.trees import FolderTree
from tests.formats.scenes import unity
from tests.support import repository_memory

DOG = unity.agent(agent_script="Dog")


def objects_in(plan):
    return json.loads(plan.files[document.FILE])["objects"]


def fields_of(plan, script):
    parts = (part for each in objects_in(plan) for part in each["components"])
    return [part["fields"] for part in parts if part["script"] == script]


def part(kind, **fields):
    return unity.document(20, kind, m_GameObject=unity.ref(10), **fields)


@pytest.fixture
def planned(tmp_path):
    def plan(text, single_agent=False, **files):
        sources = {f"{name}.cs": code for name, code in files.items()}
        unity.project(tmp_path, {"Yard.unity": text, "Dog.prefab": DOG, "Dog.cs": "class Dog : Agent {}", **sources})
        return project.plan(FolderTree(tmp_path, "the checkout"), "Project/Assets/Yard.unity", single_agent)

    return plan


def alone(tag, wanted=CHOSEN_SCENE, **settings):
    tree = repository_memory.release(tag).without("Project")
    return scene.plan(package.from_source(tag, tree), wanted, Settings(**settings))


def test_a_projects_scene_takes_the_scripts_that_it_uses_and_no_others(planned):
    plan = planned(DOG, Dog="class Dog : Agent { Bone bone; }", Bone="class Bone { Marrow m; }", Marrow="", Cat="")
    assert plan.project_scripts == tuple(f"Project/Assets/{name}.cs" for name in ("Bone", "Dog", "Marrow"))
    assert plan.own_scripts == ()
    assert fields_of(plan, "Dog")[0]["MaxStep"] == "70"


def test_what_is_only_seen_is_left_out(planned):
    kinds = [each["kind"] for each in objects_in(planned(DOG + part("MeshRenderer")))[0]["components"]]
    assert kinds == ["Transform", "MonoBehaviour", "MonoBehaviour"]


@pytest.mark.parametrize(("single_agent", "agents"), [(False, 2), (True, 1)])
def test_a_single_agent_keeps_only_the_first_area(planned, single_agent, agents):
    text = unity.instance(100, "Dog.prefab") + unity.instance(200, "Dog.prefab") + unity.game_object(1, "Settings")
    plan = planned(text, single_agent)
    assert (len(fields_of(plan, "Dog")), plan.behaviors[0].agents) == (agents, agents)
    assert "Settings" in [each["name"] for each in objects_in(plan)]


@pytest.mark.parametrize(
    ("extra", "missing"),
    [
        (part("HingeJoint"), "HingeJoint"),
        (part("BoxCollider", m_IsTrigger=1), "triggers"),
        (part("Rigidbody", m_Constraints=80), "constraints on a body"),
        (part("Rigidbody") + part("BoxCollider").replace("&20", "&21"), "a moving body that is not a ball"),
        (unity.script(20, 10, "CameraSensorComponent"), "rendering for CameraSensorComponent"),
        (unity.script(20, 10, "RayPerceptionSensorComponent3D"), "ray casts for RayPerceptionSensorComponent3D"),
        (unity.script(20, 10, "Lost"), "a script whose source is not in the project"),
        (unity.script(20, 10, "Dog", m_BehaviorType=2), "inference"),
    ],
    ids=lambda value: value[:30] if "---" not in value else "",
)
def test_a_scene_that_needs_more_of_the_engine_names_what_is_missing(planned, extra, missing):
    with pytest.raises(SetupError) as raised:
        planned(DOG + extra)
    assert f"{missing} (on Agent)" in raised.value.message


def test_a_package_alone_gets_our_agents_and_says_so():
    plan = alone("release_19")
    assert plan.behaviors == (BALL,)
    assert len(fields_of(plan, "GuessingAgent")) == BALL.agents
    assert "the harness's own agents ran" in plan.notes[0]
    assert len(fields_of(alone("release_19", SINGLE_AGENT), "GuessingAgent")) == 1


def test_a_package_alone_has_no_other_scene():
    with pytest.raises(UsageError, match="has no scene Walker"):
        alone("release_19", scene="Walker")


def test_groups_never_span_two_behaviours():
    grouped = Behavior("A", ((2,),), continuous=1, agents=3, group_size=2)
    plan = alone("release_19", behaviors=(grouped, replace(grouped, name="B", agents=1), replace(BALL, agents=1)))
    assert [fields["group"] for fields in fields_of(plan, "GuessingAgent")] == ["0/0", "0/0", "0/1", "1/0", ""]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"discrete": (2,)}, "continuous and discrete actions"),
        ({"group_size": 2}, "no groups"),
        ({"observations": ((4, 3),)}, "two dimensions"),
    ],
)
def test_shapes_that_a_package_cannot_send_are_not_its_fault(change, words):
    with pytest.raises(SetupError, match=words):
        alone("0.15.0", behaviors=(replace(BALL, **change),))
