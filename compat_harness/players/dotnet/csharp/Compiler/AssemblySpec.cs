using System.Collections.Generic;

namespace CompatHarness.Compiler;

/// <summary>One assembly of a job.</summary>
/// <param name="References">Names of earlier assemblies of the job.</param>
/// <param name="Ours">Our own C# is never repaired, and its errors are never the package's.</param>
/// <param name="Library">An inference library. It is optimised, and each of its errors is taken for a gap.</param>
/// <param name="Generators">The files of source generators that add to its code.</param>
/// <param name="Excerpt">Unity would compile more files into it than these.</param>
/// <param name="Strict">Nullable references are checked, and every warning is an error.</param>
/// <param name="LanguageMayBeLater">Unity is asked for a later C#, which its compiler may or may not have.</param>
/// <param name="FatalWarnings">The codes of the warnings that are errors for Unity.</param>
/// <param name="WithheldPlugins">The libraries of the job that it does not get, by name, with the reason.</param>
/// <param name="WithheldNamespaces">Those of assemblies that Unity would not give it, with the reason.</param>
internal sealed record AssemblySpec(
    string Name,
    SourceFile[] Sources,
    string[] References,
    string[] Defines,
    string Language,
    bool AllowUnsafe,
    bool Executable,
    bool Ours,
    bool Library,
    string[] Generators,
    bool Excerpt,
    bool Strict,
    bool LanguageMayBeLater,
    bool CheckOverflow,
    string[] FatalWarnings,
    Dictionary<string, string> WithheldPlugins,
    Dictionary<string, string> WithheldNamespaces)
{
    /// <summary>Whether it is what the user asks about, whose errors count and whose methods are tracked.</summary>
    public bool IsTested => !Ours && !Library;
}
