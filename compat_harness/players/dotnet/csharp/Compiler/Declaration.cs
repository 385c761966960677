using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Text;

namespace CompatHarness.Compiler;

/// <summary>A member or type in a source file: the unit by which code counts as changed.</summary>
/// <param name="Name">Such as <c>Type.Method</c>.</param>
/// <param name="Text">Its lines as they were written, by which an edit to it is recognised.</param>
internal sealed record Declaration(string Path, string Name, string Text)
{
    /// <summary>Repairs may have edited the node's lines since <paramref name="written"/>, but none moves.</summary>
    public static Declaration Around(SyntaxNode node, SourceText written)
    {
        var declaration = node.AncestorsAndSelf().First(around =>
            around is MemberDeclarationSyntax or UsingDirectiveSyntax or BaseListSyntax or AttributeSyntax
                or CompilationUnitSyntax);
        var lines = declaration.GetLocation().GetLineSpan().Span;
        var span = TextSpan.FromBounds(written.Lines[lines.Start.Line].Start, written.Lines[lines.End.Line].End);
        return new Declaration(node.SyntaxTree.FilePath, NameOf(declaration), written.ToString(span));
    }

    private static string NameOf(SyntaxNode declaration)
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
}
