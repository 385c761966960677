using System;
using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace CompatHarness.Compiler;

/// <summary>
/// Finds where an assembly names a namespace that Unity would not give it.
/// Left to the compiler, that would pass for a gap in the stand-ins, or compile.
/// </summary>
internal sealed class Withheld(Origins origins)
{
    /// <summary>The namespaces in which a library has public types.</summary>
    public static IEnumerable<string> NamespacesOf(MetadataReference library)
    {
        var compilation = CSharpCompilation.Create("Namespaces", references: [library]);
        var assembly = compilation.GetAssemblyOrModuleSymbol(library) as IAssemblySymbol;
        return (assembly?.GlobalNamespace.GetNamespaceMembers() ?? []).SelectMany(AndInner)
            .Where(space => space.GetTypeMembers().Any(type => type.DeclaredAccessibility == Accessibility.Public))
            .Select(space => space.ToDisplayString());
    }

    /// <param name="reasons">By namespace.</param>
    public IEnumerable<CompileError> UsedIn(Compilation compilation, IReadOnlyDictionary<string, string> reasons)
    {
        var absent = reasons.Keys.Where(name => !IsSupplied(compilation, name)).ToHashSet();
        var suspects = compilation.SyntaxTrees.Where(tree => absent.Any(tree.ToString().Contains));
        foreach (var node in suspects.SelectMany(tree => tree.GetRoot().DescendantNodes()).Where(MayBeNamespace))
        {
            var name = node.ToString().Replace("global::", "", StringComparison.Ordinal);
            if (absent.Contains(name) && !IsSomethingElse(compilation, node))
            {
                var place = node.GetLocation().GetLineSpan();
                var message = $"The namespace '{name}' could not be found, because {reasons[name]}";
                yield return new CompileError(place.Path, place.StartLinePosition.Line + 1, "CS0246", message);
            }
        }
    }

    private static IEnumerable<INamespaceSymbol> AndInner(INamespaceSymbol space) =>
        space.GetNamespaceMembers().SelectMany(AndInner).Append(space);

    private static bool MayBeNamespace(SyntaxNode node) => node.Parent switch
    {
        UsingDirectiveSyntax directive => directive.NamespaceOrType == node,
        QualifiedNameSyntax qualified => qualified.Left == node,
        MemberAccessExpressionSyntax access => access.Expression == node && node.GetLastToken().Parent is NameSyntax,
        _ => false,
    };

    /// <summary>A variable, a type or an inner namespace may have the same name.</summary>
    private bool IsSomethingElse(Compilation compilation, SyntaxNode node) =>
        compilation.GetSemanticModel(node.SyntaxTree).GetSymbolInfo(node).Symbol is { } symbol
        && (symbol is not INamespaceSymbol space || IsReal(space));

    /// <summary>Whether the assembly itself, or a library that it does have, has that namespace too.</summary>
    private bool IsSupplied(Compilation compilation, string name)
    {
        var space = compilation.GlobalNamespace;
        foreach (var part in name.Split('.'))
        {
            space = space?.GetNamespaceMembers().FirstOrDefault(inner => inner.Name == part);
        }
        return space is not null && IsReal(space);
    }

    private bool IsReal(INamespaceSymbol space) =>
        !AndInner(space).SelectMany(inner => inner.GetTypeMembers()).All(origins.IsStandIn);
}
