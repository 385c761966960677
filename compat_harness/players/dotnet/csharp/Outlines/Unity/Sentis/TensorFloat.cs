namespace Unity.Sentis;

/// <summary>What Sentis 1 calls <c>Tensor&lt;float&gt;</c>.</summary>
public class TensorFloat(TensorShape shape) : Tensor<float>(shape)
{
    internal static TensorFloat Holding(float[] values) => new(new TensorShape(values.Length)) { Values = values };
}
