using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace CompatHarness.Compiler;

/// <summary>Decides whether Unity would report an error too. When unsure, it answers no.</summary>
internal sealed class Blame(Origins origins, bool excerpt)
{
    public static readonly HashSet<string> LaterLanguage = ["CS8370", "CS8400", "CS8773"];

    // A feature of a later C#, a name that is declared twice or used too early, and a path with no return.
    private static readonly HashSet<string> AlwaysCertain =
        [.. LaterLanguage, "CS0100", "CS0101", "CS0102", "CS0128", "CS0136", "CS0841", "CS0161"];

    // Ambiguous, obsolete, moved, or hiding a name of Unity's as System.Range does: .NET is newer than Unity's.
    private static readonly HashSet<string> FrameworkDrift =
        ["CS0012", "CS0104", "CS0121", "CS0229", "CS0433", "CS0518", "CS0616", "CS0619", "CS0656", "CS1069", "CS7069"];

    private static readonly HashSet<string> WrongArgumentCount = ["CS1501", "CS1729", "CS1739", "CS7036"];

    public bool IsFault(ErrorSite site)
    {
        if (AlwaysCertain.Contains(site.Code))
        {
            return true;
        }
        if (site.IsUnknownName)
        {
            return IsOwnName(site);
        }
        if (site.IsUnknownMember)
        {
            return IsOwnMember(site);
        }
        if (site.Node.FirstAncestorOrSelf<ConstructorInitializerSyntax>() is not null && HasUnknownBase(site))
        {
            return false;
        }
        if (FrameworkDrift.Contains(site.Code))
        {
            return HasOnlyOwnCandidates(site);
        }
        if (WrongArgumentCount.Contains(site.Code) && HasOnlyOwnCandidates(site))
        {
            return true;
        }
        if (site.Node is MemberDeclarationSyntax && HasUnknownBase(site))
        {
            return false;
        }
        return !site.Participants().Any(origins.RestsOnStandIn);
    }

    private bool HasUnknownBase(ErrorSite site) => site.EnclosingType is { } type && origins.RestsOnStandIn(type);

    private bool HasOnlyOwnCandidates(ErrorSite site) =>
        site.Candidates().Any() && site.Candidates().All(origins.IsOwn);

    private bool IsOwnName(ErrorSite site)
    {
        if (site.Name is not { } name)
        {
            return false;
        }
        if (site.FullName.GetFirstToken().ValueText == "UnityEditor")
        {
            // A player has the namespace, but none of the Editor's types.
            return site.FullName != name || name.Parent is not UsingDirectiveSyntax;
        }
        var text = name.Identifier.ValueText;
        var scope = new Scope(site, origins);
        if (site.FullName != name)
        {
            return site.Owner is INamespaceSymbol space
                && (IsOwnNamespace(space) ? !excerpt : scope.Lacks(space, text) && !MayBeNamespace(site.FullName));
        }
        if (MayBeInherited(site, text) || scope.MayImportValues)
        {
            return false;
        }
        // Unity's types start with a capital, and where one stands in an expression a dot follows it.
        var standsLikeType = name.Parent is MemberAccessExpressionSyntax or PatternSyntax || IsInNameOf(name);
        if (site.Code == "CS0103" && !(standsLikeType && char.IsUpper(text[0])))
        {
            return true;
        }
        var isBare = site.Code is "CS0103" or "CS0246";
        return isBare && !excerpt && !MayBeNamespace(name) && scope.Lacks(text) && scope.Lacks($"{text}Attribute");
    }

    private bool IsOwnMember(ErrorSite site)
    {
        if (site.Name is not { } name || site.Owner is not ITypeSymbol owner)
        {
            return false;
        }
        var constraints = (owner as ITypeParameterSymbol)?.ConstraintTypes ?? [];
        var text = name.Identifier.ValueText;
        if (constraints.Append(owner).Any(type => origins.MayHave(type, text)))
        {
            return false;
        }
        if (site.Code == "CS1061")
        {
            var mayBeExtension = site.IsCalled && (excerpt || !new Scope(site, origins).Lacks(text));
            return origins.IsOwn(owner) || !mayBeExtension;
        }
        // Unity's framework has static members that .NET has dropped.
        return origins.IsOwn(owner) || origins.IsStandIn(owner);
    }

    private bool IsOwnNamespace(INamespaceSymbol space)
    {
        var types = space.GetTypeMembers();
        return types.Length > 0 && types.All(origins.IsOwn);
    }

    private bool MayBeInherited(ErrorSite site, string name)
    {
        for (var type = site.EnclosingType; type is not null; type = type.ContainingType)
        {
            if (origins.MayHave(type, name))
            {
                return true;
            }
        }
        return false;
    }

    /// <summary>A library that we know nothing of may have such a namespace.</summary>
    private static bool MayBeNamespace(SyntaxNode name) => name.Parent switch
    {
        UsingDirectiveSyntax or QualifiedNameSyntax or AliasQualifiedNameSyntax => true,
        MemberAccessExpressionSyntax type => type.Parent is MemberAccessExpressionSyntax or PatternSyntax
            || IsInNameOf(type),
        _ => IsInNameOf(name),
    };

    private static bool IsInNameOf(SyntaxNode name) =>
        name.Parent?.Parent?.Parent is InvocationExpressionSyntax call && call.Expression.ToString() == "nameof";
}
