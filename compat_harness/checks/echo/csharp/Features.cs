using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text.Json.Nodes;
using CompatHarness.Agents;

namespace CompatHarness.Echo;

/// <summary>What the two halves lack. Whatever is not named here, every package has.</summary>
internal static class Features
{
    public const string FinalObservations = "the last observation of an episode";
    public const string Shutdown = "agents disabled during shutdown";

    private const BindingFlags Any = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

    private static readonly JsonNode s_Trainer = ReadTrainersDeclaration();

    private static readonly HashSet<string> s_TrainerLacks =
        [.. s_Trainer["lacks"]!.AsArray().GetValues<string>(), .. s_Trainer["left_out"]!.AsArray().GetValues<string>()];

    private static readonly HashSet<string> s_PackageLacks = [.. MissingFromApi(), .. MissingInside()];

    // Through 0.13 an episode's end is a flag on the agent's next decision.
    private static bool EndsAtNextDecision => typeof(Agent).GetMethod("IsDone") is not null;

    public static bool BothHave(string feature) =>
        !s_TrainerLacks.Contains(feature) && !s_PackageLacks.Contains(feature);

    public static void Declare() => Ledger.Write("half", new
    {
        lacks = s_PackageLacks,
        channelsFirst = Images.ChannelsFirst,
        endsAtNextDecision = EndsAtNextDecision,
        updatesSensorsAtEnd = BothHave(FinalObservations),

        // Release 1 renamed the namespace, and settled how episodes begin and end.
        settled = typeof(Agent).Namespace!.StartsWith("Unity."),
    });

    // The trainer's script writes this line before it starts the player, and keeps the file open for writing.
    private static JsonNode ReadTrainersDeclaration()
    {
        using var file = new FileStream("echo-trainer.jsonl", FileMode.Open, FileAccess.Read, FileShare.ReadWrite);
        using var lines = new StreamReader(file);
        return JsonNode.Parse(lines.ReadLine()!)!;
    }

    private static IEnumerable<string> MissingFromApi() =>
    [
#if !HAS_Agent_EpisodeInterrupted
        "interruptions by a script",
#endif
#if !HAS_SimpleMultiAgentGroup
        "groups",
#endif
#if !HAS_ObservableAttribute
        "observable fields",
#endif
#if !HAS_BufferSensor
        "variable-length observations",
#endif
#if !HAS_ObservationType_GoalSignal || !HAS_ISensor_GetObservationSpec
        "goal signals",
#endif
#if HAS_RenderTextureSensor && !HAS_RenderTextureSensor_New_SensorCompressionType
        "raw images",
#endif
#if !HAS_StackingSensor || !(HAS_ISparseChannelSensor || HAS_CompressionSpec)
        "stacked images",
#endif
#if !HAS_Academy_NumAreas
        Settings.Areas,
#endif
#if !HAS_RayPerceptionInput || !HAS_RayPerceptionSensorComponent3D
        "ray sensors",
#endif
#if !HAS_GridSensorComponent || !HAS_OneHotGridSensor
        "grid sensors",
#endif
#if !HAS_Agent_Heuristic
        HeuristicAgent.Feature,
#endif
#if !HAS_Academy_IsInitialized
        Shutdown,
#endif
#if !HAS_StatsRecorder && !(HAS_StatsSideChannel_AddStat && HAS_Academy_GetSideChannel)
        "stats",
#endif
#if !HAS_StatAggregationMethod_Histogram
        "histograms",
#endif
#if !HAS_StatAggregationMethod_Sum
        "summed stats",
#endif
#if !HAS_Academy_EnvironmentParameters && !HAS_Academy_FloatProperties && !HAS_Academy_resetParameters
        "environment parameters",
#endif
#if !HAS_Academy_EnvironmentParameters || !HAS_FloatPropertiesChannel_Set || !HAS_FloatPropertiesChannel_GetWithDefault
        FreeProperties.Feature,
#endif
#if !HAS_SideChannel_OnMessageReceived_IncomingMessage || !HAS_OutgoingMessage
        "typed messages",
#endif
#if !HAS_RawBytesChannel
        "raw bytes",
#endif
#if !(HAS_SideChannelManager || HAS_SideChannelsManager)
#if !(HAS_Academy_RegisterSideChannel || HAS_Academy_Communicator)
        "raw bytes",
#endif
#endif
#if HAS_Academy_resetParameters
        "engine settings",
        "parameters in the first reset",
#endif
    ];

    /// <summary>No symbol of the public API tells these.</summary>
    private static IEnumerable<string> MissingInside()
    {
        var types = typeof(Agent).Assembly.GetTypes()
            .Concat(typeof(Agent).Assembly.GetReferencedAssemblies()
                .Where(reference => reference.Name!.Contains("ML-Agents"))
                .SelectMany(reference => Assembly.Load(reference).GetTypes()))
            .ToLookup(type => type.Name);

        bool Has(string type, string member) => types[type].Any(found => found.GetMember(member, Any).Length > 0);

        var present = new Dictionary<string, bool>
        {
            ["actuators of the user's own"] = typeof(EchoActuator).BaseType != typeof(UnityEngine.MonoBehaviour),
            [FinalObservations] = !EndsAtNextDecision,
            ["teams"] = Has("BehaviorParameters", "TeamId") || Has("BehaviorParameters", "m_TeamID"),
            ["hybrid actions"] = Has("AgentActionProto", "DiscreteActions"),
            ["many-channel PNGs"] = Has("UnityRLCapabilitiesProto", "ConcatenatedPngObservations"),
            ["channel mappings"] = Has("ObservationProto", "CompressedChannelMapping"),
            ["sensor names"] = Has("ObservationProto", "Name"),
            ["samplers"] = types.Contains("SamplerFactory"),
        };
        return present.Where(feature => !feature.Value).Select(feature => feature.Key);
    }
}
