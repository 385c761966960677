using System;

namespace Unity.Profiling;

/// <summary>No profiler is attached.</summary>
public readonly struct ProfilerMarker
{
    public ProfilerMarker(string name)
    {
    }

    public ProfilerMarker(ProfilerCategory category, string name)
    {
    }

    public void Begin(UnityEngine.Object? contextUnityObject = null)
    {
    }

    public void End()
    {
    }

    public AutoScope Auto() => default;

    public readonly struct AutoScope : IDisposable
    {
        public void Dispose()
        {
        }
    }
}
