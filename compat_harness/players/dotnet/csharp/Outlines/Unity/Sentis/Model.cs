using System.Collections.Generic;
using System.Linq;
using CompatHarness;

namespace Unity.Sentis;

/// <summary>A model's inputs, outputs and constants. Sentis keeps the layout of the ONNX file.</summary>
public class Model
{
    internal Model(ModelOutline outline)
    {
        inputs = [.. outline.Inputs.Select(input => new Input(input.Key, new([-1, .. input.Value])))];
        outputs = [.. outline.Outputs];
        constants = [.. outline.Constants.Select(constant => new Constant(constant.Key, constant.Value))];
    }

    public List<Input> inputs { get; }

    public List<Output> outputs { get; }

    public List<Constant> constants { get; }

    public readonly struct Input(string name, DynamicTensorShape shape)
    {
        public string name { get; } = name;

        public DynamicTensorShape shape { get; } = shape;
    }

    /// <summary>In Sentis 1 an output is only its name.</summary>
    public readonly struct Output(string name)
    {
        public string name { get; } = name;

        public static implicit operator Output(string name) => new(name);
    }
}
