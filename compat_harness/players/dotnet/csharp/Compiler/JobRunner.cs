using System.Collections.Generic;
using System.IO;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.Text;

namespace CompatHarness.Compiler;

/// <summary>
/// Compiles a job's assemblies in order, and stops at the first that fails.
/// One that is already in the output folder, with its needs, is taken as it is.
/// </summary>
internal sealed class JobRunner(Job job)
{
    private readonly Report report = new();
    private readonly Origins origins = new(job);
    private readonly LateApis lateApis = new(job);
    private readonly Dictionary<string, MetadataReference> built = [];
    private readonly MetadataReference[] libraries =
        [.. job.Framework.Select(Framework.Reference), .. job.Libraries.Concat(job.StandIns).Select(Reference)];

    public Report Run()
    {
        foreach (var spec in job.Assemblies)
        {
            var path = Path.Combine(job.Output, $"{spec.Name}.dll");
            var needsPath = Path.Combine(job.Output, $"{spec.Name}.needs.json");
            if (!File.Exists(needsPath))
            {
                if (Compile(spec, path) is not { } needs)
                {
                    break;
                }
                Json.Write(needsPath, needs);
            }
            built[spec.Name] = Reference(path);
        }
        return report;
    }

    private Needs? Compile(AssemblySpec spec, string path)
    {
        var references = libraries.Concat(spec.References.Select(name => built[name]));
        var package = job.Assemblies.Where(other => !other.Ours && spec.References.Contains(other.Name));
        var defines = spec.Ours ? ApiDefines.For(package.Select(other => built[other.Name]), libraries) : [];
        var trees = Parse(spec, spec.Defines.Concat(defines));
        var compilation = CSharpCompilation.Create(spec.Name, trees, references, Options(spec));
        var builder = new AssemblyBuilder(spec, origins, report);
        return builder.Build(compilation, path)
            ? new Needs(builder.Stubs, spec.Ours ? [] : [.. lateApis.In(compilation, path).Distinct()])
            : null;
    }

    private static MetadataReference Reference(string path) => MetadataReference.CreateFromFile(path);

    private static SyntaxTree[] Parse(AssemblySpec spec, IEnumerable<string> defines)
    {
        LanguageVersionFacts.TryParse(spec.Language, out var language);
        var options = new CSharpParseOptions(language, DocumentationMode.None, preprocessorSymbols: defines);
        return spec.Sources.AsParallel().AsOrdered()
            .Select(file => CSharpSyntaxTree.ParseText(Decode(file), options, file.Path))
            .ToArray();
    }

    private static SourceText Decode(SourceFile file) => SourceText.From(file.Content, file.Content.Length);

    // The package is not optimised, so that its stack traces keep every frame and line.
    private static CSharpCompilationOptions Options(AssemblySpec spec) => new(
        spec.Executable ? OutputKind.ConsoleApplication : OutputKind.DynamicallyLinkedLibrary,
        optimizationLevel: spec.Ours ? OptimizationLevel.Release : OptimizationLevel.Debug,
        allowUnsafe: spec.AllowUnsafe,
        warningLevel: spec.Strict ? 9999 : 0,
        generalDiagnosticOption: spec.Strict ? ReportDiagnostic.Error : ReportDiagnostic.Default,
        deterministic: true,
        nullableContextOptions: Nullability(spec));

    private static NullableContextOptions Nullability(AssemblySpec spec) => spec switch
    {
        { Strict: true } => NullableContextOptions.Enable,
        { Ours: true } => NullableContextOptions.Annotations,
        _ => NullableContextOptions.Disable,
    };
}
