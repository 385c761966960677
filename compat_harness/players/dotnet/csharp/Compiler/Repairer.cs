using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Text;

namespace CompatHarness.Compiler;

/// <summary>Edits errors out of an assembly, a round at a time, and keeps a record of each.</summary>
internal sealed class Repairer(CSharpCompilation original, Origins origins)
{
    private readonly Placeholders placeholders = new();

    public List<ApiUse> Stubs { get; init; } = [];

    /// <summary>Null if none of the errors can be repaired.</summary>
    public CSharpCompilation? Repair(CSharpCompilation compilation, List<ErrorSite> sites)
    {
        var repaired = compilation;
        foreach (var inFile in sites.GroupBy(site => site.Node.SyntaxTree))
        {
            var edits = inFile.SelectMany(EditsFor).ToList();
            if (edits.Count > 0)
            {
                repaired = repaired.ReplaceSyntaxTree(inFile.Key, Edit.Apply(inFile.Key, edits));
            }
        }
        return repaired == compilation ? null : placeholders.AddTo(repaired);
    }

    private Edit[] EditsFor(ErrorSite site)
    {
        var stub = new ApiUse(Api(site), Declaration.Around(site.Node, AsWritten(site.Node.SyntaxTree)));
        if (!Stubs.Contains(stub))
        {
            Stubs.Add(stub);
        }
        var api = SymbolDisplay.FormatLiteral(stub.Api, quote: true);
        var member = SymbolDisplay.FormatLiteral(stub.Declaration.Name, quote: true);
        return new Repairs(site, $"global::CompatHarness.Gap.Reached({api}, {member})", placeholders).Choose();
    }

    private string Api(ErrorSite site)
    {
        if (site.Node.FirstAncestorOrSelf<AttributeSyntax>() is { } attribute)
        {
            return $"[{attribute.Name}]";
        }
        if (site.Name is { } name && (site.IsUnknownName || site.IsUnknownMember))
        {
            var qualified = site.IsUnknownMember || site.FullName != name;
            var owner = qualified ? site.Owner?.ToDisplayString(SymbolDisplayFormat.MinimallyQualifiedFormat) : null;
            return owner is null ? name.Identifier.ValueText : $"{owner}.{name.Identifier.ValueText}";
        }
        var types = site.Participants().Select(symbol => symbol as ITypeSymbol ?? symbol.ContainingType);
        var standIn = types.FirstOrDefault(type => type is { Name: not "" } && origins.IsStandIn(type));
        return $"a feature of {standIn?.Name ?? "Unity"} ({CompileError.From(site.Error).Message})";
    }

    private SourceText AsWritten(SyntaxTree tree) =>
        (original.SyntaxTrees.FirstOrDefault(written => written.FilePath == tree.FilePath) ?? tree).GetText();
}
