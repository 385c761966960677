namespace Unity.Sentis;

/// <summary>The size of one axis of a model's input. The batch has a name in place of a size.</summary>
public readonly struct SymbolicTensorDim(int size)
{
    public bool isParam => size < 0;

    public int value => size;
}
