"""One-line bugs that still connect and train, planted in our own package and in a real `mlagents_envs`."""

import pytest

from tests.support import working_package
from tests.support.repository import edit
from tests.support.runs import outcome
from tests.support.working_package import RUNTIME, TRAINER

pytestmark = [pytest.mark.trainer, pytest.mark.dotnet]

AGENT = f"{RUNTIME}/Agent.cs"
COMMUNICATOR = f"{RUNTIME}/Communicator/RpcCommunicator.cs"
EXTENSIONS = f"{RUNTIME}/Communicator/GrpcExtensions.cs"
ENVIRONMENT = "ml-agents-envs/mlagents_envs/environment.py"
RPC_UTILS = "ml-agents-envs/mlagents_envs/rpc_utils.py"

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
HARMLESS = [
    (AGENT, "static int s_NextId;", "static int s_NextId = 1000;"),
    (AGENT, "Initialize();", 'Initialize(); Debug.LogWarning("No Exception so far.");'),
    (
        COMMUNICATOR,
        "place = 0; place < waiting.Value.Count; place++",
        "place = waiting.Value.Count - 1; place >= 0; place--",
    ),
    (f"{RUNTIME}/SimpleMultiAgentGroup.cs", "static int s_LastId;", "static int s_LastId = 40;"),
    (RPC_UTILS, "/ 255.0", "* (1 / 255.0)"),
]


@pytest.fixture
def echo_after(judged, tmp_path):
    def run(*edits):
        root = working_package.with_project(tmp_path / "ml-agents")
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


def test_harmless_edits_pass(echo_after):
    assert outcome(echo_after(*HARMLESS)) == (0, "pass", None)
