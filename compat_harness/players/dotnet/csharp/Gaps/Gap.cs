using System;

namespace CompatHarness;

/// <summary>Something that Unity has and the stand-ins lack.</summary>
public static class Gap
{
    /// <summary>The exit status by which the harness knows that a gap ended the player.</summary>
    public const int ExitStatus = 86;

    /// <summary>
    /// Names the gap and ends the process, so that no catch block can hide it.
    /// It never returns. Its type lets a caller write <c>throw Gap.Reached(...)</c>.
    /// </summary>
    public static Exception Reached(string api, string neededBy)
    {
        Console.Out.Flush();
        Console.Error.WriteLine($"The engine stand-in lacks {api}, which {neededBy} needs.");
        Console.Error.WriteLine(Environment.StackTrace);
        Console.Error.Flush();
        Environment.Exit(ExitStatus);
        return new NotSupportedException(api);
    }
}
