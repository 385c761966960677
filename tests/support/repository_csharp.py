"""The C# package of a generated repository: small files that declare what the release declares."""

import json

from compat_harness.source import places
from tests.support.repository_era import block

_CHANNELS = {
    "0.15.0": [
        ("FloatPropertiesChannel", "k_FloatPropertiesDefaultId", "60ccf7d0-4f7e-11ea-b238-784f4387d1f7"),
        ("EngineConfigurationChannel", "k_EngineConfigId", "e951342c-4f7e-11ea-b238-784f4387d1f7"),
    ],
    "release_1": [
        ("StatsSideChannel", "k_StatsSideChannelDefaultId", "a1d8f7b7-cec8-50f9-b78b-d3e165a78520"),
        ("EnvironmentParametersChannel", "k_EnvParamsId", "534c891e-810f-11ea-a9d0-822485860400"),
    ],
    "release_13": [
        (
            "TrainingAnalyticsSideChannel",
            "k_TrainingAnalyticsConfigId",
            "b664a4a9-d86f-5a5f-95cb-e8353a7e8356",
        ),
    ],
}
_TENSORS = {
    "0.12.1": [
        *("batch_size", "sequence_length", "vector_observation", "visual_observation_", "prev_action"),
        *("action_masks", "epsilon", "value_estimate", "recurrent_in", "recurrent_out", "memory_size"),
        *("version_number", "is_continuous_control", "action_output_shape", "action"),
    ],
    "release_11": [
        *("continuous_actions", "continuous_action_output_shape"),
        *("discrete_actions", "discrete_action_output_shape"),
    ],
    "release_15": ["obs_"],
    "release_19": ["deterministic_continuous_actions", "deterministic_discrete_actions"],
}
_LSTM_TENSORS = ["recurrent_in_h", "recurrent_in_c", "recurrent_out_h", "recurrent_out_c"]
_QUEUEING = {
    "flagged": "m_CurrentAgents[behaviorName].Add(info.id);",
    "answered": "m_OrderedAgentsRequestingDecisions[behaviorName].Add(info.id);",
    "unanswered": block("if (!info.done)", "m_OrderedAgentsRequestingDecisions[behaviorName].Add(info.id);"),
}


def files(era, schema):
    communicator = "Communicator" if era.since("0.15.0") else "Grpc"
    inference = "Inference" if era.since("0.15.0") else "InferenceBrain"
    sources = {
        "Academy.cs": _academy(era),
        "Agent.cs": _agent(era),
        f"{communicator}/RpcCommunicator.cs": _communicator(era),
        f"{communicator}/GrpcExtensions.cs": _extensions(era),
        f"{inference}/BarracudaModelParamLoader.cs": _model_loader(era),
        f"{inference}/TensorNames.cs": _tensor_names(era),
        "Policies/BehaviorParameters.cs": _behavior_parameters(era),
        "Sensors/ObservationWriter.cs": _observation_writer(era),
        **_side_channels(era),
    }
    if era.since("release_1"):
        sources["Communicator/UnityRLCapabilities.cs"] = _capabilities(schema)
    found = {f"{era.runtime}/{path}": era.csharp(body) for path, body in sources.items()}
    for name in packages(era):
        manifest = {"name": name, "version": era.release.version, "unity": era.release.minimum_unity}
        found[f"{name}/package.json"] = json.dumps(manifest, indent=2)
    if era.since("release_4"):
        sensor = block("public class GridSensor", "public int CellCount;")
        found[f"{places.PACKAGE}.extensions/Runtime/GridSensor.cs"] = era.csharp(sensor)
    return found


def packages(era):
    return era.all_of({"0.14.0": [places.PACKAGE], "release_4": [f"{places.PACKAGE}.extensions"]})


def _academy(era):
    members = [f'const string k_ApiVersion = "{era.release.protocol}";']
    flag = f'"{era.release.port_flag}"'
    if era.since("0.15.0"):
        constant = "k_PortCommandLineFlag" if era.since("release_1") else "k_portCommandLineFlag"
        members.append(f'internal const string k_PackageVersion = "{era.release.version}";')
        members.append(f"const string {constant} = {flag};")
        flag = constant
    return block(
        "public class Academy",
        *members,
        "public int StepCount { get; private set; }",
        block("public void EnvironmentStep()", "StepCount += 1;"),
        block(
            "static int ReadPortFromArgs(string[] args)",
            f"return int.Parse(args[Array.LastIndexOf(args, {flag}) + 1]);",
        ),
    )


def _agent(era):
    name = "BehaviorName" if era.since("release_1") else "behaviorName"
    gauge = [
        f'var gaugeName = $"{{m_PolicyFactory.{name}}}.CumulativeReward";',
        "TimerStack.Instance.SetGauge(gaugeName, GetCumulativeReward());",
    ]
    return block(
        "public class Agent : MonoBehaviour",
        "float m_Reward;",
        "public int MaxStep;" if era.since("release_1") else "public int maxStep;",
        block("public void AddReward(float increment)", "m_Reward += increment;"),
        block("public float GetCumulativeReward()", "return m_Reward;"),
        "public virtual void OnEpisodeBegin() {}" if era.since("release_1") else "public virtual void AgentReset() {}",
        block(
            "void NotifyAgentDone()",
            "m_Info.done = true;",
            "m_Brain.RequestDecision(m_Info);",
            *(gauge if era.release.writes_reward_gauge else []),
            "m_Reward = 0f;",
        ),
    )


def _behavior_parameters(era):
    name = 'm_BehaviorName + "?team=" + m_TeamId' if era.release.team_in_name else "m_BehaviorName"
    return block(
        "public class BehaviorParameters : MonoBehaviour",
        "[SerializeField] string m_BehaviorName;",
        f"public string FullyQualifiedBehaviorName => {name};",
    )


def _observation_writer(era):
    axes = "int ch, int h, int w" if era.release.channels_first else "int h, int w, int ch"
    return block("public class ObservationWriter", f"public float this[{axes}] {{ set {{ }} }}")


def _communicator(era):
    return block(
        "internal class RpcCommunicator",
        block(
            "public void PutObservations(string behaviorName, AgentInfo info)",
            "m_Output.AgentInfos[behaviorName].Value.Add(info.ToAgentInfoProto());",
            _QUEUEING[era.release.episode_end],
        ),
    )


def _extensions(era):
    actions = "proto.VectorActions.ToArray()"
    if era.since("release_11"):
        actions = "proto.ContinuousActions.ToArray(), proto.DiscreteActions.ToArray()"
    return block(
        "internal static class GrpcExtensions",
        block(
            "public static AgentInfoProto ToAgentInfoProto(this AgentInfo info)",
            "return new AgentInfoProto { Reward = info.reward, Done = info.done, Id = info.id };",
        ),
        block(
            "public static ActionBuffers ToActionBuffers(this AgentActionProto proto)",
            f"return new ActionBuffers({actions});",
        ),
    )


def _capabilities(schema):
    message = next(m for file in schema for m in file.message_type if m.name == "UnityRLCapabilitiesProto")
    fields = {field.name.replace("RL", "Rl"): field.name[0].upper() + field.name[1:] for field in message.field}
    parameters = ",".join(f"\n    bool {parameter} = true" for parameter in fields)
    return block(
        "internal class UnityRLCapabilities",
        *(f"public bool {name};" for name in fields.values()),
        block(f"public UnityRLCapabilities({parameters})", *(f"{n} = {p};" for p, n in fields.items())),
    )


def _side_channels(era):
    if era.release.side_channel_ids == "int":
        kinds = block("public enum SideChannelType", "Invalid = 0,", "FloatProperties = 1,", "EngineSettings = 2,")
        return {"SideChannel/SideChannel.cs": kinds}
    return {
        f"SideChannels/{name}.cs": block(
            f"public class {name} : SideChannel",
            f'const string {constant} = "{guid}";',
            block(f"public {name}()", f"ChannelId = new Guid({constant});"),
        )
        for name, constant, guid in era.all_of(_CHANNELS)
    }


def _model_loader(era):
    low, high = era.release.model_versions
    versions = f"const long k_ApiVersion = {low};"
    if low != high:
        versions = block(
            "internal enum ModelApiVersion",
            f"MLAgents1_0 = {low},",
            f"MLAgents2_0 = {high},",
            "MinSupportedVersion = MLAgents1_0,",
            "MaxSupportedVersion = MLAgents2_0",
        )
    refusal = block(
        "if (version == (int)ModelApiVersion.MLAgents1_0 && memorySize > 0)",
        'return FailedCheck.Error("Train it again.");',
    )
    checks = [] if era.release.loads_version_2_memory else [refusal]
    check = block("static FailedCheck Check(int version, int memorySize)", *checks, "return null;")
    return block("internal class BarracudaModelParamLoader", versions, check)


def _tensor_names(era):
    names = era.all_of(_TENSORS) + ([] if era.since("release_15") else _LSTM_TENSORS)
    constants = (f'public const string {name.title().replace("_", "")} = "{name}";' for name in names)
    return block("internal static class TensorNames", *constants)
