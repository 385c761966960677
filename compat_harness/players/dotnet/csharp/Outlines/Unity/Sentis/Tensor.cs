using System;

namespace Unity.Sentis;

/// <summary>Numbers in main memory, which are always ready to be read.</summary>
public abstract class Tensor(TensorShape shape) : IDisposable
{
    public TensorShape shape { get; } = shape;

    public void MakeReadable()
    {
    }

    public void CompleteAllPendingOperations()
    {
    }

    public void Dispose() => GC.SuppressFinalize(this);
}
