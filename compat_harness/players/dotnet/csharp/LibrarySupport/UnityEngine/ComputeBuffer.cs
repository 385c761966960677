namespace UnityEngine;

/// <summary>Inference Engine makes one even on the CPU. Any use of its memory is a gap.</summary>
public sealed class ComputeBuffer(int count, int stride)
{
    public int count { get; } = count;

    public int stride { get; } = stride;
}
