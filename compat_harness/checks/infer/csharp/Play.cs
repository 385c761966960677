using System.Collections.Generic;
using System.IO;
using System.Text.Json;

namespace CompatHarness.Infer;

/// <summary>A model, and what its agents do on each step. scene.py writes it.</summary>
internal sealed record Play(string Model, bool Deterministic, Cue[][] Steps)
{
    /// <summary>JsonSerializer would take longer to set itself up than most plays take.</summary>
    public static IEnumerable<Play> In(string file)
    {
        foreach (var script in JsonElement.Parse(File.ReadAllBytes(file)).EnumerateArray())
        {
            var steps = Cue.ByStep(script.GetProperty("steps"));
            foreach (var play in script.GetProperty("plays").EnumerateArray())
            {
                var isDeterministic = play.GetProperty("deterministic").GetBoolean();
                yield return new(play.GetProperty("model").GetString()!, isDeterministic, steps);
            }
        }
    }
}
