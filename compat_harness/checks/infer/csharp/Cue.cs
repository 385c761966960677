using System;
using System.Collections.Generic;
using System.Text.Json;

namespace CompatHarness.Infer;

/// <summary>cues.py says what each field means, and has them in the same order.</summary>
internal sealed record Cue(int Agent, string Verb, int[][] Shows, int[][] Forbidden)
{
    public static Cue[][] ByStep(JsonElement steps) => Each(steps, cues => Each(cues, Of));

    private static Cue Of(JsonElement cue) => new(cue[0].GetInt32(), cue[1].GetString()!, Pairs(cue[2]), Pairs(cue[3]));

    private static int[][] Pairs(JsonElement pairs) => Each(pairs, pair => Each(pair, each => each.GetInt32()));

    private static T[] Each<T>(JsonElement list, Func<JsonElement, T> read)
    {
        var items = new List<T>();
        foreach (var item in list.EnumerateArray())
        {
            items.Add(read(item));
        }

        return [.. items];
    }
}
