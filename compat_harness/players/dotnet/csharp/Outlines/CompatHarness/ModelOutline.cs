using System.Collections.Generic;
using System.Linq;

namespace CompatHarness;

/// <summary>What the harness read from a trained model's file. No stand-in imports or runs a model.</summary>
/// <param name="Inputs">Shapes as the file has them, less the batch.</param>
/// <param name="Outputs">In an ONNX file the constants are among them.</param>
internal sealed record ModelOutline(
    bool IsOnnx,
    Dictionary<string, int[]> Inputs,
    string[] Outputs,
    Dictionary<string, float[]> Constants)
{
    /// <summary>Null if the model has nothing of this name.</summary>
    public float[]? Constant(string name)
    {
        if (!Constants.ContainsKey(name) && Outputs.Contains(name))
        {
            throw Gap.Reached($"the values of the model's {name}", "the package's model check");
        }

        return Constants.GetValueOrDefault(name);
    }
}
