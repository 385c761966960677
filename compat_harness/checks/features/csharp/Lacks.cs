namespace CompatHarness.Features;

/// <summary>What the package's API lacks. A kind of agent has its name in kinds.py.</summary>
internal static class Lacks
{
    public static readonly string[] Kinds =
    [
#if !HAS_Agent_OnActionReceived_ActionBuffers
        "hybrid actions",
#endif
#if !HAS_RayPerceptionSensorComponent3D
        "ray sensors",
#endif
#if !HAS_BufferSensor
        "variable-length observations",
#endif
#if !HAS_ObservationType_GoalSignal || !HAS_ISensor_GetObservationSpec
        "goal signals",
#endif
#if !HAS_SimpleMultiAgentGroup
        "groups",
#endif
#if !HAS_Academy_EnvironmentParameters && !HAS_Academy_FloatProperties && !HAS_Academy_resetParameters
        "a curriculum",
#endif
#if HAS_Academy_resetParameters
        "parameters in the first reset",
#endif
#if !HAS_StatsRecorder
        "stats",
#endif
#if !HAS_StatAggregationMethod_Sum
        "summed stats",
#endif
#if !HAS_StatAggregationMethod_Histogram
        "histograms",
#endif
        // Before 0.15 there is no such writer, and only the Editor records.
#if !HAS_DemonstrationWriter || !HAS_DemonstrationRecorder_Close
        "demonstrations",
#endif
    ];
}
