namespace UnityEngine.Profiling;

/// <summary>No profiler is attached.</summary>
public sealed class CustomSampler
{
    public static CustomSampler Create(string name, bool collectGpuData = false) => new();

    public void Begin(Object? targetObject = null)
    {
    }

    public void End()
    {
    }
}
