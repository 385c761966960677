using System.Collections.Generic;

namespace CompatHarness.Compiler;

/// <summary>How a job went. Every assembly was written if there are neither faults nor obstacles.</summary>
internal sealed class Report
{
    /// <summary>Errors that Unity would report too.</summary>
    public List<Problem> Faults { get; } = [];

    /// <summary>Errors that may be ours, and that no stub gets round.</summary>
    public List<Problem> Obstacles { get; } = [];

    /// <summary>Edited files that were judged alone, since the last build answers for the others.</summary>
    public List<string> JudgedAlone { get; } = [];
}
