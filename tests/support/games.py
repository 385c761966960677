"""A small, sound Unity project whose one agent is a dog, and its parts for a test to replace."""

from tests.formats.scenes import unity
from tests.support import holdings

CONFIG = "behaviors:\n  Dog: {max_steps: 900}\n"
_PACKAGE = """namespace Unity.MLAgents { public class Agent : MonoBehaviour {
    public virtual void Initialize() {} public virtual void OnEpisodeBegin() {} public void EndEpisode() {}
    public void RequestDecision() {} public void SetModel(string name, NNModel model) {}
    public virtual void CollectObservations(Sensors.VectorSensor sensor) {}
    public virtual void OnActionReceived(Actuators.ActionBuffers actions) {}
    public virtual void Heuristic(in Actuators.ActionBuffers actionsOut) {} }
  public class DecisionRequester : MonoBehaviour {} }
namespace Unity.MLAgents.Actuators { public struct ActionBuffers { public float[] ContinuousActions; } }
namespace Unity.MLAgents.Sensors {
  public class VectorSensor {
    public void AddObservation(float value) {} public void AddOneHotObservation(int value, int range) {} }
  public static class More { public static void AddTwice(
    this VectorSensor sensor) {} } }
"""
USINGS = "using Unity.MLAgents; using Unity.MLAgents.Actuators; using Unity.MLAgents.Sensors;\n"


def script(observes="sensor.AddObservation(transform.position);", acts="", members="", name="Dog"):
    return (
        f"{USINGS}public class {name} : Agent {{\n"
        f"public override void CollectObservations(VectorSensor sensor) {{ {observes} }}\n"
        f"public override void OnActionReceived(ActionBuffers actions) {{ {acts} }}\n{members}\n}}"
    )


def dog(name="Dog", size=3, *, requester="DecisionRequester", saved=None, active=1, **parameters):
    """GameObject 10, with its transform 11, Behavior Parameters 12 and script 13. It has 2 continuous actions."""
    brain = {"VectorObservationSize": size, "m_ActionSpec": {"m_NumContinuousActions": 2, "BranchSizes": []}}
    return (
        unity.game_object(10, "Rex", active=active)
        + unity.script(12, 10, "BehaviorParameters", m_BrainParameters=brain, m_BehaviorName=name, **parameters)
        + unity.script(13, 10, "Dog", MaxStep=70, **saved or {})
        + (unity.script(14, 10, requester, DecisionPeriod=5) if requester else "")
    )


def holder(name, **fields):
    """GameObject 20, with a script."""
    return unity.game_object(20, name) + unity.script(22, 20, name, **fields)


def build_settings(*scenes):
    listed = [{"enabled": 1, "path": f"Assets/{scene}"} for scene in scenes]
    return {
        "ProjectSettings/EditorBuildSettings.asset": unity.HEADER
        + unity.document(1, "EditorBuildSettings", m_Scenes=listed)
    }


def game(root, assets=None, files=None, package="2.0.1", editor="2020.3.17f1", *, with_source=True):
    """`assets` lie in Assets, each with a `.meta`, and `files` at the top. None removes one of the usual ones."""
    every = {"config/dog.yaml": CONFIG} | (files or {})
    for name, content in ({"Yard.unity": dog(), "Dog.cs": script()} | (assets or {})).items():
        if content is not None:
            is_a_scene = isinstance(content, str) and content.startswith("---")
            every[f"Assets/{name}"] = unity.HEADER + content if is_a_scene else content
            every[f"Assets/{name}.meta"] = f"guid: {unity.guid(name)}\n"
    if with_source:
        cached = f"Library/PackageCache/com.unity.ml-agents@{package}/"
        every |= holdings.package_files(package, cached) | {f"{cached}Runtime/Agent.cs": _PACKAGE}
    return holdings.project(root, package, {path: text for path, text in every.items() if text is not None}, editor)
