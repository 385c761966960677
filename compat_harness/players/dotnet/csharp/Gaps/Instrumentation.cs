using System;
using System.IO;
using System.Threading;

namespace Microsoft.CodeAnalysis.Runtime;

/// <summary>
/// Writes down which of the package's methods ran. Roslyn's coverage option makes each call this class, by these
/// names, when it first runs. Each line is written at once, so a player that is killed loses none.
/// </summary>
public static class Instrumentation
{
    private const string Folder = "methods-ran";

    private static readonly Lock s_Lock = new();
    private static readonly StreamWriter s_Record = Open();

    public static bool[] CreatePayload(Guid module, int method, int file, ref bool[]? payload, int statements)
    {
        lock (s_Lock)
        {
            s_Record.WriteLine($"{module} {method}");
            return payload ??= new bool[statements];
        }
    }

    public static bool[] CreatePayload(Guid module, int method, int[] files, ref bool[]? payload, int statements) =>
        CreatePayload(module, method, 0, ref payload, statements);

    /// <summary>A session's player starts in the run's folder, and a model check just below it.</summary>
    private static StreamWriter Open() =>
        Array.Find([Folder, Path.Combine("..", Folder)], Directory.Exists) is { } found
            ? new StreamWriter(Path.Combine(found, Path.GetRandomFileName())) { AutoFlush = true }
            : StreamWriter.Null;
}
