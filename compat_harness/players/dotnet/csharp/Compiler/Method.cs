using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using System.Reflection.PortableExecutable;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Text;

namespace CompatHarness.Compiler;

/// <summary>A method, constructor, operator or accessor that has a body. Saved in NAME.methods.json.</summary>
/// <param name="Declaration">For an accessor, its whole property.</param>
/// <param name="Marks">It ran if a player wrote one of these lines. See Gaps/Instrumentation.cs.</param>
internal sealed record Method(Declaration Declaration, int FirstLine, int LastLine, string[] Marks)
{
    public static Method[] In(EarlierBuild build, string assemblyPath)
    {
        var places = Places(assemblyPath).ToLookup(place => place.Path);
        // The symbols describe the repaired files. The placeholders come after those, and are left out.
        return
        [
            .. from files in build.Repaired.SyntaxTrees.Zip(build.Written.SyntaxTrees)
               from node in files.First.GetRoot().DescendantNodes(node => node is not BlockSyntax)
               where HasBody(node)
               let span = node.GetLocation().GetMappedLineSpan().Span
               let lines = node.GetLocation().GetLineSpan().Span
               let marks = places[files.First.FilePath].Where(place => span.Start <= place.At && place.At < span.End)
               select new Method(
                   Declaration.Around(node, files.Second.GetText()),
                   lines.Start.Line + 1,
                   lines.End.Line + 1,
                   [.. marks.Select(place => place.Mark).Distinct()]),
        ];
    }

    private static bool HasBody(SyntaxNode node) =>
        node is BaseMethodDeclarationSyntax or AccessorDeclarationSyntax or BasePropertyDeclarationSyntax
        && node.ChildNodes().Any(child => child is BlockSyntax or ArrowExpressionClauseSyntax);

    /// <summary>Where the statements of each compiled method are.</summary>
    private static IEnumerable<(string Path, LinePosition At, string Mark)> Places(string assemblyPath)
    {
        using var assembly = new PEReader(File.OpenRead(assemblyPath));
        var metadata = assembly.GetMetadataReader();
        var module = metadata.GetGuid(metadata.GetModuleDefinition().Mvid);
        using var file = MetadataReaderProvider.FromPortablePdbStream(
            File.OpenRead(AssemblyBuilder.SymbolsOf(assemblyPath)));
        var symbols = file.GetMetadataReader();
        var paths = symbols.Documents
            .ToDictionary(each => each, each => symbols.GetString(symbols.GetDocument(each).Name));
        foreach (var handle in symbols.MethodDebugInformation)
        {
            // The statements of an iterator or an async method are compiled into another method.
            var method = symbols.GetMethodDebugInformation(handle);
            var origin = method.GetStateMachineKickoffMethod();
            var source = origin.IsNil ? handle.ToDefinitionHandle() : origin;
            var mark = $"{module} {MetadataTokens.GetRowNumber(source)}";
            foreach (var point in method.GetSequencePoints().Where(point => !point.IsHidden))
            {
                yield return (paths[point.Document], new(point.StartLine - 1, point.StartColumn - 1), mark);
            }
        }
    }
}
