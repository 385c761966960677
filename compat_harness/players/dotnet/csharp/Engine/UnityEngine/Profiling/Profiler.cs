namespace UnityEngine.Profiling;

/// <summary>No profiler is attached.</summary>
public static class Profiler
{
    public static void BeginSample(string name)
    {
    }

    public static void EndSample()
    {
    }
}
