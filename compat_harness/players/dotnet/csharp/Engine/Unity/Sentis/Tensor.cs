using CompatHarness;

namespace Unity.Sentis;

/// <summary>Only inference uses it. It is declared because the methods that write observations also name it.</summary>
public abstract class Tensor
{
    public TensorShape shape => throw Missing();

    public void MakeReadable() => throw Missing();

    public void CompleteAllPendingOperations() => throw Missing();

    private protected static System.Exception Missing() => Gap.Reached("Sentis's tensors", "inference");
}
