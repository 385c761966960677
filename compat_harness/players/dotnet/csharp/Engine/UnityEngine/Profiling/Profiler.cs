namespace UnityEngine.Profiling;

/// <summary>No profiler is attached.</summary>
public static class Profiler
{
    public static bool enabled { get; set; }

    public static bool supported => false;

    public static long GetMonoUsedSizeLong() => System.GC.GetTotalMemory(forceFullCollection: false);

    public static void BeginThreadProfiling(string threadGroupName, string threadName)
    {
    }

    public static void EndThreadProfiling()
    {
    }

    public static void BeginSample(string name, Object? targetObject = null)
    {
    }

    public static void EndSample()
    {
    }
}
