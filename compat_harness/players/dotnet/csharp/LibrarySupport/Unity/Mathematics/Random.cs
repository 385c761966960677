using CompatHarness;

namespace Unity.Mathematics;

/// <summary>The same seed gives the same numbers, though not the ones that Unity gives.</summary>
public struct Random(uint seed)
{
    private Sequence _numbers = new(seed);

    public static Random CreateFromIndex(uint index) => new(index);

    public float NextFloat() => _numbers.Next();
}
