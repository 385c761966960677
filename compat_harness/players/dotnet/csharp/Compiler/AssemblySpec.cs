namespace CompatHarness.Compiler;

/// <summary>One assembly of a job.</summary>
/// <param name="References">Names of earlier assemblies of the job.</param>
/// <param name="Ours">Our own C# is never repaired, and its errors are never the package's.</param>
/// <param name="Excerpt">Unity would compile more files into it than these.</param>
/// <param name="Strict">Nullable references are checked, and every warning is an error.</param>
internal sealed record AssemblySpec(
    string Name,
    SourceFile[] Sources,
    string[] References,
    string[] Defines,
    string Language,
    bool AllowUnsafe,
    bool Executable,
    bool Ours,
    bool Excerpt,
    bool Strict);
