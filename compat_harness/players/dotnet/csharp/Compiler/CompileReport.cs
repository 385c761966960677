using System.Collections.Generic;

namespace CompatHarness.Compiler;

/// <summary>The result of a job. If both lists of errors are empty, every assembly was written.</summary>
internal sealed class CompileReport
{
    /// <summary>Errors that Unity would report too.</summary>
    public List<CompileError> CertainErrors { get; } = [];

    /// <summary>Errors that the stand-ins may have caused, and that no stub removes.</summary>
    public List<CompileError> DoubtfulErrors { get; } = [];

    /// <summary>Edited files that were checked alone, since the last build covers the others.</summary>
    public List<string> CheckedAlone { get; } = [];
}
