using System.Linq;

namespace Unity.Sentis;

/// <summary>The size of each axis. A negative axis counts from the last.</summary>
public readonly struct TensorShape(params int[] shape)
{
    private readonly int[]? _sizes = [.. shape];

    public int rank => Sizes.Length;

    public int length => Sizes.Aggregate(1, (product, size) => product * size);

    private int[] Sizes => _sizes ?? [];

    public int this[int axis] => Sizes[axis < 0 ? rank + axis : axis];

    public int[] ToArray() => [.. Sizes];
}
