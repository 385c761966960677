namespace Unity.Sentis;

public class Constant
{
    private readonly float[] _values;

    internal Constant(string name, float[] values)
    {
        this.name = name;
        _values = values;
    }

    public string name { get; }

    public Tensor DataSetToTensor() => TensorFloat.Holding(_values);
}
