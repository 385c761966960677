namespace UnityEngine.Profiling;

/// <summary>No profiler is attached.</summary>
public sealed class CustomSampler
{
    public static CustomSampler Create(string name) => new();

    public void Begin()
    {
    }

    public void End()
    {
    }
}
