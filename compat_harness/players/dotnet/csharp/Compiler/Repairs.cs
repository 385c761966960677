using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Text;

namespace CompatHarness.Compiler;

/// <summary>
/// The smallest edits that remove one error. None makes up a value: code that would have needed the missing
/// API calls <paramref name="reached"/> instead, which ends the player.
/// </summary>
internal sealed class Repairs(ErrorSite site, string reached, Placeholders placeholders)
{
    private string Throw => $"throw {reached}";

    /// <summary>Empty if there is no such edit.</summary>
    public Edit[] Choose()
    {
        foreach (var around in site.Node.AncestorsAndSelf())
        {
            var edits = around switch
            {
                UsingDirectiveSyntax directive => [Remove(directive)],
                AttributeSyntax attribute => [new Edit(attribute.Span, "global::CompatHarness.Dropped")],
                BaseTypeSyntax parent => [ReplaceType(parent.Type)],
                TypeArgumentListSyntax list when IsNewCollection(list) => [ReplaceWholeType((NameSyntax)site.Node)],
                StatementSyntax statement => StopAt(statement),
                ArrowExpressionClauseSyntax arrow => [new Edit(arrow.Expression.Span, Throw)],
                ConstructorInitializerSyntax call => [Remove(call), .. StubBody(call.Parent!)],
                EqualsValueClauseSyntax value when !IsInCode(value) => ReplaceValue(value),
                MemberDeclarationSyntax member => RepairSignature(member),
                _ => null,
            };
            if (edits is not null)
            {
                return edits;
            }
        }
        return [];
    }

    private static Edit Remove(SyntaxNode node) => new(node.Span, "");

    private static bool IsInCode(SyntaxNode node) =>
        node.Ancestors().Any(around => around is StatementSyntax or ExpressionSyntax);

    /// <summary>Whether this is like <c>new List&lt;Missing&gt;()</c>, which works with any type.</summary>
    private bool IsNewCollection(TypeArgumentListSyntax list) =>
        site.IsUnknownName && site.Node is NameSyntax && list.Parent?.Parent is ObjectCreationExpressionSyntax;

    private Edit ReplaceType(TypeSyntax type) => new(type.Span, placeholders.For(type));

    /// <summary>What follows in the block goes too. It could not be reached, and may use what this declares.</summary>
    private Edit[] StopAt(StatementSyntax statement)
    {
        if (statement is BlockSyntax block)
        {
            return [new Edit(block.Span, $"{{ {Throw}; }}")];
        }
        var last = statement.Parent switch
        {
            BlockSyntax around => around.Statements.Last(),
            SwitchSectionSyntax section => section.Statements.Last(),
            _ => statement,
        };
        return [new Edit(TextSpan.FromBounds(statement.SpanStart, last.Span.End), $"{Throw};")];
    }

    private Edit[] StubBody(SyntaxNode member) =>
    [
        .. member.DescendantNodes(node => node == member || node is AccessorListSyntax or AccessorDeclarationSyntax)
            .SelectMany(part => part switch
            {
                BlockSyntax block => StopAt(block),
                ArrowExpressionClauseSyntax arrow => [new Edit(arrow.Expression.Span, Throw)],
                _ => [],
            }),
    ];

    private Edit[] ReplaceValue(EqualsValueClauseSyntax value)
    {
        if (value.Parent is ParameterSyntax parameter)
        {
            return DropDefault(parameter);
        }
        var field = value.FirstAncestorOrSelf<FieldDeclarationSyntax>();
        if (field is not null && field.Modifiers.Any(SyntaxKind.ConstKeyword))
        {
            return field.Declaration.Variables.Count == 1 ? ConstantToProperty(field, value) : [];
        }
        // `dynamic` converts to whatever type the field has.
        return value.Parent is EnumMemberDeclarationSyntax ? [] : [new Edit(value.Value.Span, $"(dynamic){reached}")];
    }

    private Edit[] ConstantToProperty(FieldDeclarationSyntax field, EqualsValueClauseSyntax value)
    {
        var modifiers = string.Join(" ", field.Modifiers.Where(modifier => !modifier.IsKind(SyntaxKind.ConstKeyword)));
        return
        [
            new Edit(field.Modifiers.Span, $"[global::CompatHarness.Stubbed] {modifiers} static"),
            new Edit(value.Span, $"=> {Throw}"),
        ];
    }

    /// <summary>Removes a default value that uses a missing API, so that no method runs on a made-up one.</summary>
    private Edit[] DropDefault(ParameterSyntax parameter)
    {
        var edit = new Edit(parameter.Default!.Value.Span, "default");
        var type = site.Model.GetDeclaredSymbol(parameter)?.Type;
        return type is IErrorTypeSymbol ? [edit] : [edit, .. StubBody(parameter.Parent!.Parent!)];
    }

    private Edit[] RepairSignature(MemberDeclarationSyntax member)
    {
        if (site.Node.FirstAncestorOrSelf<ExplicitInterfaceSpecifierSyntax>() is not null || site.Code == "CS0539")
        {
            return [Remove(member)];
        }
        if (site.Node is NameSyntax name)
        {
            return [ReplaceWholeType(name)];
        }
        if (site.Node is ParameterSyntax { Default: not null } parameter)
        {
            return DropDefault(parameter);
        }
        if (site.Code is "CS0115" or "CS0506")
        {
            var replacement = site.EnclosingType is { IsSealed: true } ? "" : "virtual";
            var modifiers = member.Modifiers.Where(modifier => modifier.IsKind(SyntaxKind.OverrideKeyword));
            return [.. modifiers.Select(modifier => new Edit(modifier.Span, replacement))];
        }
        return member is BaseTypeDeclarationSyntax ? [] : StubBody(member);
    }

    /// <summary>A placeholder is a class, so it stands for the nullable form of a missing struct too.</summary>
    private Edit ReplaceWholeType(TypeSyntax type) =>
        type.Parent is QualifiedNameSyntax or AliasQualifiedNameSyntax or NullableTypeSyntax
            ? ReplaceWholeType((TypeSyntax)type.Parent)
            : ReplaceType(type);
}
