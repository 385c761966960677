using CompatHarness;

namespace Unity.Barracuda;

/// <summary>Holds one of a model's constants. Nothing else can make a tensor, since no model is ever run.</summary>
public class Tensor
{
    private readonly float[] _values;

    internal Tensor(float[] values) => _values = values;

    public TensorShape shape => new(1, length);

    public int length => _values.Length;

    public float this[params int[] position]
    {
        get => position is [var index] ? _values[index] : throw Gap.Reached("Barracuda's tensors", "inference");
        set => throw Gap.Reached("Barracuda's tensors", "inference");
    }
}
