namespace CompatHarness;

/// <summary>Random numbers by SplitMix64. It is a value, because Unity's own generators are copied as values.</summary>
internal struct Sequence(ulong seed)
{
    private ulong _state = seed;

    /// <summary>At least 0, and below 1.</summary>
    public float Next() => (NextBits() >> 40) / (float)(1 << 24);

    public ulong NextBits()
    {
        var bits = _state += 0x9E3779B97F4A7C15;
        bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
        bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
        return bits ^ (bits >> 31);
    }
}
