using System;
using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace CompatHarness.Compiler;

/// <summary>The namespaces in which Unity would look for a name that was not found here.</summary>
internal sealed class Scope(ErrorSite site, Origins origins)
{
    /// <summary>Whether a <c>using</c> line may bring in a method, or a type such as <c>math</c>.</summary>
    public bool MayImportValues => Imports.Any(directive => IsStatic(directive)
        ? Imported(directive) is not { } type || origins.IsStandIn(type)
        : directive.NamespaceOrType.ToString() == "Unity.Mathematics");

    private IEnumerable<UsingDirectiveSyntax> Imports => site.Node.Ancestors()
        .SelectMany(around => around.ChildNodes().OfType<UsingDirectiveSyntax>())
        .Where(directive => directive.Alias is null);

    /// <summary>Whether it is certain that none of them has a type or an extension method of this name.</summary>
    public bool Lacks(string name) =>
        !MayImportValues
        && Enclosing().All(space => Lacks(space, name))
        && Imports.Where(directive => !IsStatic(directive)).All(directive => Lacks(directive, name));

    /// <summary>We see all of a namespace, unless it is the engine's or a stand-in is in it.</summary>
    public bool Lacks(INamespaceSymbol space, string name)
    {
        var fullName = space.ToDisplayString();
        if (origins.NamesIn(fullName) is { } names)
        {
            return !names.Contains(name);
        }
        var isEngine = fullName.StartsWith("UnityEngine", StringComparison.Ordinal);
        return !isEngine && !space.GetTypeMembers().Any(origins.IsStandIn);
    }

    private static bool IsStatic(UsingDirectiveSyntax directive) =>
        directive.StaticKeyword.IsKind(SyntaxKind.StaticKeyword);

    private bool Lacks(UsingDirectiveSyntax directive, string name)
    {
        if (Imported(directive) is INamespaceSymbol space && !space.GetTypeMembers().IsEmpty)
        {
            return Lacks(space, name);
        }
        // A player has the Editor's namespace, but none of its types.
        var written = directive.NamespaceOrType.ToString();
        return written == "UnityEditor" || origins.NamesIn(written)?.Contains(name) == false;
    }

    private ISymbol? Imported(UsingDirectiveSyntax directive) =>
        site.Model.GetSymbolInfo(directive.NamespaceOrType).Symbol;

    private IEnumerable<INamespaceSymbol> Enclosing() => site.Node.Ancestors()
        .OfType<BaseNamespaceDeclarationSyntax>()
        .Select(declaration => site.Model.GetDeclaredSymbol((SyntaxNode)declaration) as INamespaceSymbol)
        .SelectMany(AndOuter);

    private IEnumerable<INamespaceSymbol> AndOuter(INamespaceSymbol? space)
    {
        for (; space is { IsGlobalNamespace: false }; space = space.ContainingNamespace)
        {
            yield return site.Model.Compilation.GetCompilationNamespace(space) ?? space;
        }
    }
}
