using CompatHarness;

namespace Unity.Barracuda;

/// <summary>Only inference uses it. It is declared because the methods that write observations also name it.</summary>
public class Tensor
{
    public TensorShape shape => throw Gap.Reached("Barracuda's tensors", "inference");

    public float this[params int[] position]
    {
        get => throw Gap.Reached("Barracuda's tensors", "inference");
        set => throw Gap.Reached("Barracuda's tensors", "inference");
    }
}
