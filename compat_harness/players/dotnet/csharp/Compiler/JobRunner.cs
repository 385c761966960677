using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Security.Cryptography;
using System.Text.Json;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.Text;

namespace CompatHarness.Compiler;

/// <summary>
/// Compiles a job's assemblies in order, and stops at the first that fails.
/// One that is already in the output folder, with its list of API uses, is taken as it is.
/// </summary>
internal sealed class JobRunner(Job job, Dictionary<string, EarlierBuild> earlierBuilds)
{
    private readonly CompileReport report = new();
    private readonly Origins origins = new(job);
    private readonly LateApis lateApis = new(job);
    private readonly Dictionary<string, MetadataReference> built = [];
    private readonly Dictionary<string, string> declarations = [];
    private readonly MetadataReference[] libraries =
        [.. job.Framework.Select(Framework.Reference), .. job.Libraries.Concat(job.StandIns).Select(Reference)];

    public CompileReport Run()
    {
        foreach (var spec in job.Assemblies)
        {
            var path = PathOf(spec.Name);
            var apiUsesPath = Path.Combine(job.Output, $"{spec.Name}.api-uses.json");
            if (!File.Exists(apiUsesPath))
            {
                if (Compile(spec, path) is not { } apiUses)
                {
                    break;
                }
                var methods = spec.IsTested ? Method.In(earlierBuilds[spec.Name], path) : [];
                Json.Write(Path.Combine(job.Output, $"{spec.Name}.methods.json"), methods);
                Json.Write(apiUsesPath, apiUses);
            }
            built[spec.Name] = Reference(path);
        }
        return report;
    }

    private ApiUses? Compile(AssemblySpec spec, string path)
    {
        var setting = Setting(spec);
        var earlier = earlierBuilds.GetValueOrDefault(spec.Name) is { } last && last.Setting == setting ? last : null;
        var trees = Parse(spec, earlier);
        if (earlier is not null && trees.SequenceEqual(earlier.Written.SyntaxTrees))
        {
            earlier.CopyTo(path);
            declarations[spec.Name] = earlier.Declarations;
            return earlier.ApiUses;
        }
        var given = libraries.Where(library => !spec.WithheldPlugins.ContainsKey(NameOf(library)));
        var references = given.Concat(spec.References.Select(name => built[name]));
        var written = Generators.Run(spec, CSharpCompilation.Create(spec.Name, trees, references, Options(spec)));
        report.CertainErrors.AddRange(new Withheld(origins).UsedIn(written, WithheldNamespaces(spec)));
        if (report.CertainErrors.Count > 0)
        {
            return null;
        }
        var start = spec.IsTested ? earlier?.HeadStartFor(written) : null;
        report.CheckedAlone.AddRange(start?.Edited.Select(tree => tree.FilePath) ?? []);
        if (new AssemblyBuilder(spec, origins, report).Build(written, start, path) is not var (repaired, stubs))
        {
            return null;
        }
        var apiUses = new ApiUses(stubs, spec.IsTested ? [.. lateApis.In(written, path).Distinct()] : []);
        declarations[spec.Name] = start is null ? Digest(path) : earlier!.Declarations;
        if (!spec.Library)
        {
            earlierBuilds[spec.Name] =
                new EarlierBuild(setting, declarations[spec.Name], written, repaired, apiUses, path);
        }
        return apiUses;
    }

    private Dictionary<string, string> WithheldNamespaces(AssemblySpec spec)
    {
        var reasons = new Dictionary<string, string>(spec.WithheldNamespaces);
        foreach (var library in libraries.Where(library => spec.WithheldPlugins.ContainsKey(NameOf(library))))
        {
            foreach (var name in Withheld.NamespacesOf(library))
            {
                reasons[name] = spec.WithheldPlugins[NameOf(library)];
            }
        }
        return reasons;
    }

    private static string NameOf(MetadataReference library) => Path.GetFileNameWithoutExtension(library.Display) ?? "";

    private string Setting(AssemblySpec spec) => JsonSerializer.Serialize<object[]>(
    [
        spec with { Sources = [.. spec.Sources.Select(file => file with { Content = [] })] },
        spec.References.Select(name => declarations.GetValueOrDefault(name) ?? Digest(PathOf(name))),
        job.Libraries.Select(Digest),
        job.StandIns.Select(Digest),
        job.UnityNames,
    ]);

    private static string Digest(string path) => Convert.ToHexString(SHA256.HashData(File.ReadAllBytes(path)));

    private string PathOf(string assembly) => Path.Combine(job.Output, $"{assembly}.dll");

    private static MetadataReference Reference(string path) => MetadataReference.CreateFromFile(path);

    /// <summary>A file that has not changed keeps the tree that the earlier build had for it.</summary>
    private SyntaxTree[] Parse(AssemblySpec spec, EarlierBuild? earlier)
    {
        var package = job.Assemblies.Where(other => !other.Ours && spec.References.Contains(other.Name));
        var api = spec.Ours ? ApiDefines.For(package.Select(other => built[other.Name]), libraries) : [];
        var defines = spec.Defines.Concat(api);
        LanguageVersionFacts.TryParse(spec.Language, out var language);
        var options = new CSharpParseOptions(language, DocumentationMode.None, preprocessorSymbols: defines);
        return spec.Sources.AsParallel().AsOrdered().Select((file, index) =>
        {
            var text = Decode(file);
            var before = earlier?.Written.SyntaxTrees[index];
            return before?.GetText().ContentEquals(text) == true
                ? before
                : CSharpSyntaxTree.ParseText(text, options, file.Path);
        }).ToArray();
    }

    private static SourceText Decode(SourceFile file) => SourceText.From(file.Content, file.Content.Length);

    // The package is not optimised, so that its stack traces keep every frame and line.
    private static CSharpCompilationOptions Options(AssemblySpec spec) => new(
        spec.Executable ? OutputKind.ConsoleApplication : OutputKind.DynamicallyLinkedLibrary,
        optimizationLevel: spec.IsTested ? OptimizationLevel.Debug : OptimizationLevel.Release,
        allowUnsafe: spec.AllowUnsafe,
        checkOverflow: spec.CheckOverflow,
        warningLevel: spec.Strict ? 9999 : spec.FatalWarnings.Length > 0 ? 4 : 0,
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
