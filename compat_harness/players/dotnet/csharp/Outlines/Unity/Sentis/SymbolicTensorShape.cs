namespace Unity.Sentis;

/// <summary>The shape of a model's input in Sentis 1.</summary>
public class SymbolicTensorShape
{
    internal SymbolicTensorShape(int[] sizes) => Sizes = sizes;

    public int rank => Sizes.Length;

    private protected int[] Sizes { get; }

    public SymbolicTensorDim this[int axis] => new(Sizes[axis]);
}
