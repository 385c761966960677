using System.IO;
using System.Text.Json;
using System.Text.Json.Serialization;

namespace CompatHarness.Features;

/// <summary>Writes down what the agents saw, as one JSON object a line. ledgers.py reads it.</summary>
internal static class Ledger
{
    private static readonly JsonSerializerOptions s_Options =
        new() { NumberHandling = JsonNumberHandling.AllowNamedFloatingPointLiterals };

    private static readonly StreamWriter s_File = new("features-player.jsonl") { AutoFlush = true };

    public static void Write(string kind, object details) =>
        s_File.WriteLine(JsonSerializer.Serialize(new { kind, details }, s_Options));
}
