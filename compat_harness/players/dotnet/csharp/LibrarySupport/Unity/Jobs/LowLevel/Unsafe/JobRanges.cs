namespace Unity.Jobs.LowLevel.Unsafe;

/// <summary>The part of a parallel job that has not been handed out yet.</summary>
public struct JobRanges
{
    internal int Next;
    internal int Length;
    internal int BatchSize;
}
