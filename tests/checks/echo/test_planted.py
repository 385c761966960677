"""One-line bugs that still connect and train, planted in our own package and in a real `mlagents_envs`."""

from pathlib import Path

import pytest

from compat_harness.checks.echo import left_out
from tests.support import working_package
from tests.support.repository import edit, write
from tests.support.runs import outcome
from tests.support.working_package import RUNTIME, TRAINER

pytestmark = [pytest.mark.trainer, pytest.mark.dotnet]

AGENT = f"{RUNTIME}/Agent.cs"
COMMUNICATOR = f"{RUNTIME}/Communicator/RpcCommunicator.cs"
EXTENSIONS = f"{RUNTIME}/Communicator/GrpcExtensions.cs"
ENVIRONMENT = "ml-agents-envs/mlagents_envs/environment.py"
RPC_UTILS = "ml-agents-envs/mlagents_envs/rpc_utils.py"
PERCEPTION = f"{RUNTIME}/Sensors/Perception.cs"

# By name: a file, what it says, what it is made to say, and words of the verdict.
BUGS = {
    "actions-reversed": (
        COMMUNICATOR,
        "actions.Value[place]",
        "actions.Value[waiting.Value.Count - 1 - place]",
        "action",
    ),
    "interruption-lost": (EXTENSIONS, "MaxStepReached = info.maxStepReached,", "", "interrupt"),
    "stack-outlives-episode": (AGENT, "sensors.ForEach(sensor => sensor.Reset());", "", "stacked vectors"),
    "mask-ignores-branch": (
        f"{RUNTIME}/Actuators/IDiscreteActionMask.cs",
        "m_Branches.Take(branch).Sum() + ",
        "",
        "mask",
    ),
    "parameter-rounded": (
        f"{RUNTIME}/SideChannels/EnvironmentParametersChannel.cs",
        "= msg.ReadFloat32()",
        "= (int)msg.ReadFloat32()",
        "parameter",
    ),
    "texture-loses-green": (
        f"{RUNTIME}/Sensors/ObservationWriter.cs",
        "{ pixel.r, pixel.g, pixel.b }",
        "{ pixel.r, pixel.r, pixel.b }",
        "colour with alpha",
    ),
    "python-darkens-pixels": (RPC_UTILS, "/ 255.0", "/ 256.0", "PNG images"),
    "python-repeats-first-action": (
        ENVIRONMENT,
        "vector_action[b].discrete[i]",
        "vector_action[b].discrete[0]",
        "action",
    ),
}
# These are planted together, to save time. By the kind of value in which each must show.
BUGS_AT_THE_EDGES = {
    "engine settings": (
        f"{RUNTIME}/SideChannels/EngineConfigurationChannel.cs",
        "timeScale = msg.ReadFloat32()",
        "timeScale = Mathf.Min(msg.ReadFloat32(), 100)",
    ),
    "stats": (f"{RUNTIME}/SideChannels/StatsSideChannel.cs", "QueueMessage", "if (value != 0) QueueMessage"),
    "environment parameters": (
        f"{RUNTIME}/SideChannels/EnvironmentParametersChannel.cs",
        "= msg.ReadFloat32()",
        "= Math.Max(msg.ReadFloat32(), -1e9f)",
    ),
    "rewards": (AGENT, "m_Info.reward += increment", "m_Info.reward += Mathf.Clamp(increment, -1000, 1000)"),
    "heuristics": (AGENT, "Heuristic(m_Actions);", "Heuristic(ActionBuffers.Zeros(Spec));"),
    "shutdown": (AGENT, "IsInitialized)\n            {", "IsInitialized) { CollectObservations(m_Vector);"),
    "variable-length observations": (
        AGENT,
        "sensor => sensor.Update()",
        "sensor => { if (!(m_Info.done && sensor is BufferSensor)) sensor.Update(); }",
    ),
    "vectors": (PERCEPTION, "hit.distance / m_RayLength", "hit.distance"),
    "raw images": (PERCEPTION, "1 - cell / 3", "cell / 3 - 1"),
}
HARMLESS = [
    (AGENT, "CreateSensors();\n", "CreateSensors(); UnityEngine.Assertions.Assert.IsTrue(sensors.Count > 0);\n"),
    (AGENT, "Report();\n", 'using (new Profiling.ProfilerMarker("Report").Auto()) Report();\n'),
    (AGENT, "static int s_NextId;", "static int s_NextId = 1000;"),
    (AGENT, "Initialize();", 'Initialize(); Debug.LogWarning("No Exception so far.");'),
    (
        COMMUNICATOR,
        "place = 0; place < waiting.Value.Count; place++",
        "place = waiting.Value.Count - 1; place >= 0; place--",
    ),
    (f"{RUNTIME}/SimpleMultiAgentGroup.cs", "static int s_LastId;", "static int s_LastId = 40;"),
    (AGENT, "m_Info.reward += increment", "m_Info.reward = increment + m_Info.reward"),
    (
        f"{RUNTIME}/Actuators/IDiscreteActionMask.cs",
        "m_Branches.Take(branch)",
        "m_Branches.Where((_, i) => i < branch)",
    ),
    (PERCEPTION, "hit.distance / m_RayLength", "Mathf.Clamp01(hit.distance / m_RayLength)"),
    (RPC_UTILS, "/ 255.0", "* (1 / 255.0)"),
]


@pytest.fixture
def echo_after(judged, tmp_path):
    def run(*edits):
        root = working_package.with_project(tmp_path / "ml-agents")
        write(root, {PERCEPTION: Path(__file__).with_name("Perception.cs").read_text(encoding="utf-8")})
        for path, old, new in edits:
            edit(root, path, old, new)
        trainer = "local" if any(path.endswith(".py") for path, _, _ in edits) else TRAINER
        return judged(f"--python={trainer}", "--player=dotnet", "--check=echo", "--no-control", cwd=root)

    return run


@pytest.mark.parametrize("name", BUGS)
def test_a_bug_is_caught_and_named(echo_after, name):
    *bug, words = BUGS[name]
    run = echo_after(bug)
    assert outcome(run) == (1, "fail", "values-differ")
    assert words in run.result["message"]


def test_each_bug_at_the_edges_shows_in_its_own_kind_of_value(echo_after):
    run = echo_after(*BUGS_AT_THE_EDGES.values())
    assert outcome(run) == (1, "fail", "values-differ")
    assert run.result["evidence"]["echo"]["counts"].keys() >= BUGS_AT_THE_EDGES.keys()


@pytest.mark.skipif(not left_out.has_cultures(), reason="This machine has no ICU library.")
def test_sensors_that_are_sorted_by_the_machines_culture_are_caught(echo_after):
    run = echo_after((AGENT, "StringComparer.InvariantCulture", "StringComparer.CurrentCulture"))
    assert outcome(run) == (1, "fail", "values-differ")
    assert "(Danish)" in run.result["message"]


def test_harmless_edits_pass(echo_after):
    run = echo_after(*HARMLESS)
    assert outcome(run) == (0, "pass", None)
    assert not {"ray sensors", "grid sensors", "heuristics"} & {*run.result["evidence"]["echo"]["not_tested"]}
