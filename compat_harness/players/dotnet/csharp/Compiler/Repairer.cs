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

    public List<Stub> Stubs { get; } = [];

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
        var declaration = Declaration(site.Node);
        var stub = new Stub(Api(site), MemberName(declaration), AsWritten(declaration), Problem.From(site.Error));
        if (!Stubs.Any(known => known.Api == stub.Api && known.Text == stub.Text && known.Member == stub.Member))
        {
            Stubs.Add(stub);
        }
        var api = SymbolDisplay.FormatLiteral(stub.Api, quote: true);
        var member = SymbolDisplay.FormatLiteral(stub.Member, quote: true);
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
        return $"a feature of {standIn?.Name ?? "Unity"} ({Problem.From(site.Error).Message})";
    }

    /// <summary>The smallest piece of a file that a person would call changed or unchanged.</summary>
    private static SyntaxNode Declaration(SyntaxNode node) => node.AncestorsAndSelf().First(around =>
        around is MemberDeclarationSyntax or UsingDirectiveSyntax or BaseListSyntax or AttributeSyntax
            or CompilationUnitSyntax);

    private static string MemberName(SyntaxNode declaration)
    {
        var types = declaration.AncestorsAndSelf().OfType<BaseTypeDeclarationSyntax>().Reverse();
        var member = declaration.FirstAncestorOrSelf<MemberDeclarationSyntax>() switch
        {
            MethodDeclarationSyntax method => method.Identifier.ValueText,
            ConstructorDeclarationSyntax constructor => constructor.Identifier.ValueText,
            PropertyDeclarationSyntax property => property.Identifier.ValueText,
            BaseFieldDeclarationSyntax field => field.Declaration.Variables[0].Identifier.ValueText,
            IndexerDeclarationSyntax => "this[]",
            _ => null,
        };
        var name = string.Join(".", types.Select(type => type.Identifier.ValueText).Append(member).OfType<string>());
        return name == "" ? System.IO.Path.GetFileName(declaration.SyntaxTree.FilePath) : name;
    }

    /// <summary>Earlier rounds may have edited these lines, but none has moved them.</summary>
    private string AsWritten(SyntaxNode declaration)
    {
        var path = declaration.SyntaxTree.FilePath;
        var tree = original.SyntaxTrees.FirstOrDefault(tree => tree.FilePath == path) ?? declaration.SyntaxTree;
        var text = tree.GetText();
        var lines = declaration.GetLocation().GetLineSpan().Span;
        return text.ToString(TextSpan.FromBounds(text.Lines[lines.Start.Line].Start, text.Lines[lines.End.Line].End));
    }
}
