namespace Unity.Sentis;

/// <summary>What Sentis 1 calls <c>Tensor&lt;float&gt;</c>.</summary>
public class TensorFloat : Tensor<float>;
