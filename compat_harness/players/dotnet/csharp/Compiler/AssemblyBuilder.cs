using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Emit;

namespace CompatHarness.Compiler;

/// <summary>Compiles one assembly, and stubs out what the stand-ins lack until it builds.</summary>
internal sealed class AssemblyBuilder(AssemblySpec spec, Origins origins, CompileReport report)
{
    // A repair can uncover another error, but released packages settle in three or four rounds.
    private const int MaxRounds = 12;

    public static string SymbolsOf(string assembly) => Path.ChangeExtension(assembly, ".pdb");

    /// <summary>Writes the assembly. Null if it cannot, and then the report says why.</summary>
    public (CSharpCompilation Repaired, ApiUse[] Stubs)? Build(CSharpCompilation written, HeadStart? start, string path)
    {
        var errorList = spec.IsTested ? report.CertainErrors : report.DoubtfulErrors;
        if (Record(Errors(written.GetParseDiagnostics()), errorList))
        {
            return null;
        }
        var diagnostics = start is null ? Emit(written, path) : DiagnosticsIn(written, start.Edited);
        var errors = Errors(diagnostics);
        if (spec.Ours)
        {
            return Record(errors, errorList) ? null : (written, []);
        }
        // Only the code as it was written is judged. There, Roslyn hides the errors that follow from a missing type.
        var blame = new Blame(origins, spec.Excerpt);
        var sites = ErrorSite.All(written, errors);
        if (spec.IsTested && Record(sites.Where(blame.IsFault).Select(site => site.Error).ToList(), errorList))
        {
            return null;
        }
        report.CertainErrors.AddRange(FatalWarnings.Among(diagnostics, errors, spec));
        if (report.CertainErrors.Count > 0)
        {
            return null;
        }
        var compilation = start?.Compilation ?? written;
        if (start is not null && errors.Count == 0)
        {
            errors = TryEmit(compilation, path);
            sites = ErrorSite.All(compilation, errors);
        }
        var repairer = new Repairer(written, origins) { Stubs = [.. start?.Stubs ?? []] };
        for (var round = 0; errors.Count > 0; round++)
        {
            var repaired = round < MaxRounds ? repairer.Repair(compilation, sites) : null;
            if (repaired is null)
            {
                Record(errors, report.DoubtfulErrors);
                return null;
            }
            compilation = repaired;
            errors = ErrorsLeft(compilation, errors) is { Count: > 0 } left ? left : TryEmit(compilation, path);
            sites = ErrorSite.All(compilation, errors);
        }
        return (compilation, [.. repairer.Stubs.OrderBy(stub => stub.Declaration.Path, StringComparer.Ordinal)]);
    }

    private bool Record(List<Diagnostic> errors, List<CompileError> problems)
    {
        var isInDoubt = spec.LanguageMayBeLater && errors.Any(error => Blame.LaterLanguage.Contains(error.Id));
        (isInDoubt ? report.DoubtfulErrors : problems).AddRange(errors.Select(CompileError.From));
        return errors.Count > 0;
    }

    /// <summary>
    /// Once the declarations are sound, what a repair uncovers is nearly always in a file whose methods had errors.
    /// Only those are read here, which is quick. Emitting reads every file, so nothing is missed.
    /// </summary>
    private static List<Diagnostic> ErrorsLeft(CSharpCompilation compilation, List<Diagnostic> earlier)
    {
        if (Errors(compilation.GetDeclarationDiagnostics()).Count > 0)
        {
            return [];
        }
        var paths = earlier.Where(IsInAMethod).Select(error => error.Location.SourceTree?.FilePath).ToHashSet();
        return Errors(DiagnosticsIn(compilation, compilation.SyntaxTrees.Where(tree => paths.Contains(tree.FilePath))));
    }

    private static Diagnostic[] DiagnosticsIn(CSharpCompilation compilation, IEnumerable<SyntaxTree> files) =>
        [.. files.AsParallel().SelectMany(file => compilation.GetSemanticModel(file).GetDiagnostics())];

    private static bool IsInAMethod(Diagnostic error) =>
        error.Location.SourceTree?.GetRoot().FindNode(error.Location.SourceSpan)
            .FirstAncestorOrSelf<BaseMethodDeclarationSyntax>() is not null;

    /// <summary>Writes the assembly, or gives every error that prevents it.</summary>
    private List<Diagnostic> TryEmit(CSharpCompilation compilation, string path) =>
        Errors(Emit(compilation, path));

    private Diagnostic[] Emit(CSharpCompilation compilation, string path)
    {
        // Emitting would stop at these, and not look into any method.
        if (Errors(compilation.GetDeclarationDiagnostics()).Count > 0)
        {
            return [.. compilation.GetDiagnostics()];
        }
        using var assembly = File.Create(path);
        using var symbols = File.Create(SymbolsOf(path));
        var options = new EmitOptions(
            debugInformationFormat: DebugInformationFormat.PortablePdb,
            instrumentationKinds: spec.IsTested ? [InstrumentationKind.TestCoverage] : []);
        return [.. compilation.Emit(assembly, symbols, options: options).Diagnostics];
    }

    private static List<Diagnostic> Errors(IEnumerable<Diagnostic> diagnostics) => diagnostics
        .Where(diagnostic => diagnostic.Severity == DiagnosticSeverity.Error)
        .OrderBy(error => error.Location.SourceTree?.FilePath, StringComparer.Ordinal)
        .ThenBy(error => error.Location.SourceSpan.Start)
        .ToList();
}
