using System.Collections.Generic;
using System.IO;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace CompatHarness.Compiler;

/// <summary>
/// An assembly that this process has just built. An edit inside a method cannot change what another file means,
/// so after such an edit only the edited files need to be judged and repaired again.
/// </summary>
/// <param name="Setting">All that the build depended on, apart from the text of its files.</param>
/// <param name="Declarations">Stays the same from one build to the next while only code in methods changes.</param>
internal sealed record EarlierBuild(
    string Setting,
    string Declarations,
    CSharpCompilation Written,
    CSharpCompilation Repaired,
    ApiUses ApiUses,
    string Path)
{
    // The folder may be gone by the time that these are wanted.
    private readonly byte[] assembly = File.ReadAllBytes(Path);
    private readonly byte[] symbols = File.ReadAllBytes(AssemblyBuilder.SymbolsOf(Path));

    public void CopyTo(string path)
    {
        File.WriteAllBytes(path, assembly);
        File.WriteAllBytes(AssemblyBuilder.SymbolsOf(path), symbols);
    }

    /// <summary>Null if an edit reaches outside a method's body.</summary>
    public HeadStart? HeadStartFor(CSharpCompilation written)
    {
        var repaired = Repaired;
        var edited = new List<SyntaxTree>();
        // A repair leaves each file in its place, and adds the placeholders at the end.
        foreach (var (now, before, asRepaired) in written.SyntaxTrees.Zip(Written.SyntaxTrees, Repaired.SyntaxTrees))
        {
            if (now == before)
            {
                continue;
            }
            if (!Outline(now).SequenceEqual(Outline(before)))
            {
                return null;
            }
            edited.Add(now);
            repaired = repaired.ReplaceSyntaxTree(asRepaired, now);
        }
        var stubs = ApiUses.Stubs.Where(stub => edited.All(tree => tree.FilePath != stub.Declaration.Path));
        return new HeadStart(edited, repaired, [.. stubs]);
    }

    /// <summary>All but the bodies. Roslyn's own test of this overlooks a parameter's default value.</summary>
    private static IEnumerable<(int Kind, string Text)> Outline(SyntaxTree tree) => tree.GetRoot()
        .DescendantNodesAndTokens(node => node is not (BlockSyntax or ArrowExpressionClauseSyntax))
        .Select(part => (part.RawKind, part.AsToken().Text));
}
