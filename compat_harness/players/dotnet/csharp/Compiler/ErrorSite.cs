using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace CompatHarness.Compiler;

/// <summary>An error, with the syntax that it points at and the means to ask what that syntax refers to.</summary>
internal sealed record ErrorSite(Diagnostic Error, SyntaxNode Node, SemanticModel Model)
{
    public string Code => Error.Id;

    /// <summary>Whether a type, namespace or variable was not found.</summary>
    public bool IsUnknownName => Code is "CS0103" or "CS0246" or "CS0234" or "CS0400";

    /// <summary>Whether a type was found, and a member of it was not.</summary>
    public bool IsUnknownMember => Code is "CS0117" or "CS0426" or "CS1061";

    /// <summary>The name that was not found.</summary>
    public SimpleNameSyntax? Name => Node switch
    {
        MemberAccessExpressionSyntax access => access.Name,
        MemberBindingExpressionSyntax binding => binding.Name,
        QualifiedNameSyntax qualified => qualified.Right,
        _ => Node as SimpleNameSyntax,
    };

    /// <summary>The name with whatever qualifies it.</summary>
    public SyntaxNode FullName => Name?.Parent switch
    {
        MemberAccessExpressionSyntax access when access.Name == Name => access,
        QualifiedNameSyntax qualified when qualified.Right == Name => qualified,
        MemberBindingExpressionSyntax binding => binding,
        _ => Node,
    };

    public bool IsCalled => FullName.Parent is InvocationExpressionSyntax;

    /// <summary>The type or namespace in which the name was looked for.</summary>
    public INamespaceOrTypeSymbol? Owner
    {
        get
        {
            var qualifier = FullName switch
            {
                MemberAccessExpressionSyntax access => access.Expression,
                QualifiedNameSyntax qualified => qualified.Left,
                MemberBindingExpressionSyntax => ConditionalReceiver(),
                _ => Node.FirstAncestorOrSelf<BaseObjectCreationExpressionSyntax>(),
            };
            if (qualifier is null)
            {
                return null;
            }
            return Model.GetSymbolInfo(qualifier).Symbol as INamespaceOrTypeSymbol ?? Model.GetTypeInfo(qualifier).Type;
        }
    }

    public INamedTypeSymbol? EnclosingType =>
        Node.FirstAncestorOrSelf<BaseTypeDeclarationSyntax>() is { } type ? Model.GetDeclaredSymbol(type) : null;

    /// <summary>Errors with no place in a file are left out.</summary>
    public static List<ErrorSite> All(Compilation compilation, IEnumerable<Diagnostic> errors)
    {
        var sites = new List<ErrorSite>();
        var placed = errors.Where(error => error.Location.IsInSource);
        foreach (var inFile in placed.GroupBy(error => error.Location.SourceTree!))
        {
            var model = compilation.GetSemanticModel(inFile.Key);
            var root = inFile.Key.GetRoot();
            foreach (var error in inFile)
            {
                var node = root.FindNode(error.Location.SourceSpan, getInnermostNodeForTie: true);
                sites.Add(new ErrorSite(error, node, model));
            }
        }
        return sites;
    }

    /// <summary>The methods or types among which the compiler could not choose.</summary>
    public IEnumerable<ISymbol> Candidates() => Symbols(Operation());

    /// <summary>Every symbol and type that takes part in the failed operation or declaration.</summary>
    public IEnumerable<ISymbol> Participants()
    {
        var operation = Operation();
        var parts = operation.DescendantNodesAndSelf(part => part == operation || !HasItsOwnErrors(part));
        foreach (var expression in parts.OfType<ExpressionSyntax>())
        {
            var types = Model.GetTypeInfo(expression);
            foreach (var symbol in Symbols(expression).Append(types.Type).Append(types.ConvertedType))
            {
                if (symbol is not null)
                {
                    yield return symbol;
                }
            }
        }
    }

    private static bool HasItsOwnErrors(SyntaxNode part) =>
        part is BlockSyntax or MemberDeclarationSyntax or ArrowExpressionClauseSyntax or AttributeListSyntax;

    private IEnumerable<ISymbol> Symbols(SyntaxNode node)
    {
        var info = Model.GetSymbolInfo(node);
        return info.Symbol is null ? info.CandidateSymbols : [info.Symbol];
    }

    /// <summary>An error in an argument, or at a method's name, is about the whole call.</summary>
    private SyntaxNode Operation() => FullName.Parent switch
    {
        ArgumentSyntax { Parent.Parent: { } call } => call,
        AttributeArgumentSyntax { Parent.Parent: { } attribute } => attribute,
        NameColonSyntax { Parent.Parent.Parent: { } call } => call,
        EqualsValueClauseSyntax { Parent: VariableDeclaratorSyntax { Parent: { } declaration } } => declaration,
        InvocationExpressionSyntax or ObjectCreationExpressionSyntax or AssignmentExpressionSyntax => FullName.Parent,
        AttributeSyntax or BaseTypeSyntax => FullName.Parent,
        _ when FullName is VariableDeclaratorSyntax { Parent: { } declaration } => declaration,
        _ => FullName,
    };

    private ExpressionSyntax? ConditionalReceiver() => Node.Ancestors()
        .OfType<ConditionalAccessExpressionSyntax>()
        .FirstOrDefault(access => access.WhenNotNull.Span.Contains(Node.Span))?.Expression;
}
