using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace CompatHarness.Compiler;

/// <summary>Decides whether Unity would report an error too. In doubt, it would not.</summary>
internal sealed class Blame(Origins origins, bool excerpt)
{
    // A feature of a later C#, a name that is declared twice or used too early, and a path with no return.
    private static readonly HashSet<string> AlwaysFaults =
        ["CS8370", "CS8400", "CS8773", "CS0100", "CS0101", "CS0102", "CS0128", "CS0136", "CS0841", "CS0161"];

    // Ambiguous, obsolete, moved, or hiding a name of Unity's as System.Range does: .NET is newer than Unity's.
    private static readonly HashSet<string> FrameworkDrift =
        ["CS0012", "CS0104", "CS0121", "CS0229", "CS0433", "CS0518", "CS0616", "CS0619", "CS0656", "CS1069", "CS7069"];

    private static readonly HashSet<string> WrongArgumentCount = ["CS1501", "CS1729", "CS1739", "CS7036"];

    public bool IsFault(ErrorSite site)
    {
        if (AlwaysFaults.Contains(site.Code))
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
        if (site.FullName != name)
        {
            return !excerpt && site.Owner is INamespaceSymbol space && IsOwnNamespace(space);
        }
        var text = name.Identifier.ValueText;
        if (site.Code != "CS0103" || MayBeInherited(site, text) || ImportsUnknownNames(site))
        {
            return false;
        }
        // What is left of Unity's is its types. Their names start with a capital, and a dot follows them here.
        var mayBeType = name.Parent is MemberAccessExpressionSyntax || IsInNameOf(name) || name.Parent is PatternSyntax;
        return !(mayBeType && char.IsUpper(text[0]));
    }

    private bool IsOwnMember(ErrorSite site)
    {
        if (site.Name is not { } name || site.Owner is not ITypeSymbol owner)
        {
            return false;
        }
        var constraints = (owner as ITypeParameterSymbol)?.ConstraintTypes ?? [];
        var text = name.Identifier.ValueText;
        if (constraints.Append(owner).Any(type => origins.IsStandIn(type) || origins.MayInherit(type, text)))
        {
            return false;
        }
        if (origins.IsOwn(owner))
        {
            return true;
        }
        // Unity adds extension methods to the framework's types, and has static members that .NET has dropped.
        return site.Code == "CS1061" && !site.IsCalled;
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
            if (origins.MayInherit(type, name))
            {
                return true;
            }
        }
        return false;
    }

    /// <summary>Whether the file's <c>using</c> lines may bring in a method, or a type such as <c>math</c>.</summary>
    private bool ImportsUnknownNames(ErrorSite site)
    {
        var directives = site.Node.Ancestors().SelectMany(scope => scope.ChildNodes().OfType<UsingDirectiveSyntax>());
        foreach (var directive in directives.Where(directive => directive.Alias is null))
        {
            var imported = site.Model.GetSymbolInfo(directive.NamespaceOrType).Symbol;
            var hasLowerCaseTypes = directive.NamespaceOrType.ToString() == "Unity.Mathematics";
            var isStatic = directive.StaticKeyword.IsKind(SyntaxKind.StaticKeyword);
            if (hasLowerCaseTypes || (isStatic && (imported is null || origins.IsStandIn(imported))))
            {
                return true;
            }
        }
        return false;
    }

    private static bool IsInNameOf(SyntaxNode name) =>
        name.Parent?.Parent?.Parent is InvocationExpressionSyntax call && call.Expression.ToString() == "nameof";
}
