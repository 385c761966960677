using System.Collections.Generic;
using System.Linq;
using CompatHarness;

namespace Unity.Barracuda;

/// <summary>A model's inputs, outputs and constants, laid out as Barracuda's importers leave them.</summary>
public class Model
{
    private readonly ModelOutline _outline;

    internal Model(ModelOutline outline)
    {
        _outline = outline;
        inputs = [.. outline.Inputs.Select(input => new Input { name = input.Key, shape = Imported(input.Value) })];
        outputs = [.. outline.Outputs];

        // Barracuda splits the memory of a version 2 model into the LSTM's two states. Later models keep it whole.
        if (outline.Constant("version_number") is [<= 2] && outline.Constant("memory_size") is [> 0 and var size])
        {
            memories = [State("c", size), State("h", size)];
        }
    }

    public List<Input> inputs { get; }

    public List<string> outputs { get; }

    public List<Memory> memories { get; } = [];

    public Tensor? GetTensorByName(string name) => _outline.Constant(name) is { } values ? new Tensor(values) : null;

    /// <summary>An empty shape. Checks before package 2.0 ask for one and pass it on, but none reads it.</summary>
    public TensorShape GetShapeByName(string name) => default;

    private static Memory State(string letter, float size) => new()
    {
        input = $"recurrent_in_{letter}",
        output = $"recurrent_out_{letter}",
        shape = new TensorShape(1, (int)size / 2),
    };

    /// <summary>ONNX has channels first. Barracuda has batch, height, width and channels.</summary>
    private int[] Imported(int[] shape) => (_outline.IsOnnx, shape) switch
    {
        (false, _) => [-1, .. shape],
        (_, []) => [-1, 1, 1, 1],
        (_, [var channels]) => [-1, 1, 1, channels],
        (_, [var channels, var width]) => [-1, 1, width, channels],
        (_, [var channels, var height, var width]) => [-1, height, width, channels],
        _ => throw Gap.Reached($"the import of an input with {shape.Length + 1} axes", "the package's model check"),
    };

    public struct Input
    {
        public string name;
        public int[] shape;
    }

    public struct Memory
    {
        public TensorShape shape;
        public string input;
        public string output;
    }
}
