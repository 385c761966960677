namespace Unity.Sentis;

/// <summary>An input's shape from Sentis 2 on. It derives from the old one so that one model serves both.</summary>
public class DynamicTensorShape : SymbolicTensorShape
{
    internal DynamicTensorShape(int[] sizes)
        : base(sizes)
    {
    }

    /// <summary>An axis of any size is -1.</summary>
    public int[] ToIntArray() => [.. Sizes];
}
