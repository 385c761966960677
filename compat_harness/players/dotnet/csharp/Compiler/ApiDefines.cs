using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

namespace CompatHarness.Compiler;

/// <summary>
/// Lets our agents ask with <c>#if</c> what a package's public API has, and so fit any commit:
/// <c>HAS_Type</c>, <c>HAS_Type_Member</c>, <c>HAS_Type_Method_ParameterType</c> and <c>PROTECTED_Type_Member</c>.
/// A constructor's name is <c>New</c>, and an array's is <c>Array</c>.
/// </summary>
internal static class ApiDefines
{
    public static IEnumerable<string> For(
        IEnumerable<MetadataReference> package, IEnumerable<MetadataReference> libraries)
    {
        var compilation = CSharpCompilation.Create("Api", references: package.Concat(libraries));
        return package.Select(compilation.GetAssemblyOrModuleSymbol).OfType<IAssemblySymbol>()
            .SelectMany(assembly => PublicTypes(assembly.GlobalNamespace))
            .SelectMany(ForType)
            .Where(SyntaxFacts.IsValidIdentifier)
            .Distinct();
    }

    private static IEnumerable<INamedTypeSymbol> PublicTypes(INamespaceSymbol space) => space.GetTypeMembers()
        .Where(type => type.DeclaredAccessibility == Accessibility.Public)
        .Concat(space.GetNamespaceMembers().SelectMany(PublicTypes));

    private static IEnumerable<string> ForType(INamedTypeSymbol type)
    {
        yield return $"HAS_{type.Name}";
        foreach (var member in type.GetMembers())
        {
            var access = member.DeclaredAccessibility;
            var isProtected = access is Accessibility.Protected or Accessibility.ProtectedOrInternal;
            if (!isProtected && access != Accessibility.Public)
            {
                continue;
            }
            var name = $"{type.Name}_{(member.Name == ".ctor" ? "New" : member.Name)}";
            yield return $"HAS_{name}";
            if (isProtected)
            {
                yield return $"PROTECTED_{name}";
            }
            var parameters = (member as IMethodSymbol)?.Parameters ?? [];
            foreach (var kind in parameters.Select(parameter => parameter.Type))
            {
                yield return $"HAS_{name}_{(kind is IArrayTypeSymbol ? "Array" : kind.Name)}";
            }
        }
    }
}
