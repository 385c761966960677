using System;
using System.IO;
using System.Text.Json;
using System.Text.Json.Nodes;
using System.Text.Json.Serialization;

namespace CompatHarness.Echo;

/// <summary>Writes down what we hand to the package and what it hands to us, as one JSON object a line.</summary>
internal static class Ledger
{
    private static readonly JsonSerializerOptions s_Options = new()
    {
        NumberHandling = JsonNumberHandling.AllowNamedFloatingPointLiterals,
        PropertyNamingPolicy = JsonNamingPolicy.SnakeCaseLower,
    };

    private static readonly StreamWriter s_File = new("echo-player.jsonl") { AutoFlush = true };

    /// <summary>Counts from 1. Step n holds the nth exchange with the trainer.</summary>
    public static int Step { get; set; }

    /// <summary>From then on only <see cref="Compared"/> writes.</summary>
    public static bool IsQuitting { get; set; }

    public static void Write(string kind, object details)
    {
        if (!IsQuitting)
        {
            Append(kind, details);
        }
    }

    /// <summary>For what the trainer never sees. The harness compares the two values.</summary>
    public static void Compared(string topic, string what, object expected, object got) =>
        Append("compared", new { topic, what, expected, got, atShutdown = IsQuitting });

    /// <summary>Marks the entries that one of our calls causes.</summary>
    public static void Call(int[] agents, string what, Action call)
    {
        Write("calling", new { agents, what });
        call();
        Write("returned", new { agents, what });
    }

    public static void Sent(string feature, string name, object value) => Write("sent", new { feature, name, value });

    /// <summary>For what came with the exchange of this step, or else of the one before.</summary>
    public static void Received(string feature, string name, object value, bool justNow = false) =>
        Write("received", new { feature, name, value, step = justNow ? Step : Step - 1 });

    private static void Append(string kind, object details)
    {
        var entry = (JsonObject)JsonSerializer.SerializeToNode(details, s_Options)!;
        entry["kind"] = kind;
        entry.TryAdd("step", Step);
        s_File.WriteLine(entry.ToJsonString());
    }
}
