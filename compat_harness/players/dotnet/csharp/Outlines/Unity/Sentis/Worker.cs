using System;

namespace Unity.Sentis;

/// <summary>
/// From package 3.0.0 the model check runs the model once, only to read its constants. This gives those,
/// and an empty tensor for every other output. Inference never gets here, since it cannot load a model.
/// </summary>
public sealed class Worker(Model model, DeviceType device) : IDisposable
{
    public DeviceType Device { get; } = device;

    public void SetInput(string name, Tensor input)
    {
    }

    public void Schedule()
    {
    }

    public void CopyOutput(string name, ref Tensor? output) =>
        output = model.constants.Find(constant => constant.name == name)?.DataSetToTensor() ?? TensorFloat.Holding([]);

    public void Dispose()
    {
    }
}
