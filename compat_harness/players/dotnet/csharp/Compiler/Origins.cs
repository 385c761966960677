using System.Collections.Generic;
using System.IO;
using System.Linq;
using Microsoft.CodeAnalysis;

namespace CompatHarness.Compiler;

/// <summary>Knows whether a symbol is the package's own, a library's, or only a stand-in for Unity's.</summary>
internal sealed class Origins(Job job)
{
    private readonly HashSet<string> own = [.. job.Assemblies.Select(assembly => assembly.Name)];
    private readonly HashSet<string?> standIns = [.. job.StandIns.Select(Path.GetFileNameWithoutExtension)];

    public bool IsOwn(ISymbol symbol) =>
        symbol.ContainingAssembly is { } assembly && own.Contains(assembly.Name) && !IsStandIn(symbol);

    /// <summary>Whether it is from a stand-in, so that Unity's real declaration may differ.</summary>
    public bool IsStandIn(ISymbol symbol) =>
        symbol is IErrorTypeSymbol
        || (symbol is not INamespaceSymbol && standIns.Contains(symbol.ContainingAssembly?.Name))
        || symbol.GetAttributes().Any(attribute => attribute.AttributeClass?.Name == "StubbedAttribute");

    /// <summary>Whether a stand-in is any part of its type or signature.</summary>
    public bool RestsOnStandIn(ISymbol symbol) => IsStandIn(symbol) || symbol switch
    {
        IArrayTypeSymbol array => RestsOnStandIn(array.ElementType),
        IPointerTypeSymbol pointer => RestsOnStandIn(pointer.PointedAtType),
        ITypeParameterSymbol parameter => parameter.ConstraintTypes.Any(IsStandIn),
        INamedTypeSymbol type => type.TypeArguments.Any(RestsOnStandIn) || HasUnknownBase(type),
        IMethodSymbol method => method.Parameters.Select(parameter => parameter.Type).Any(RestsOnStandIn),
        _ => false,
    };

    /// <summary>Whether the real type may have a member of this name that we do not see.</summary>
    public bool MayHave(ITypeSymbol type, string name) =>
        HasUnknownBase(type) || Bases(type).Any(parent => NamesIn(parent)?.Contains(name) == true);

    /// <summary>Every name in this namespace or type of Unity's. Null if there is no list of them.</summary>
    public HashSet<string>? NamesIn(string owner) => job.UnityNames.GetValueOrDefault(owner);

    private HashSet<string>? NamesIn(ITypeSymbol type) => NamesIn(type.ToDisplayString());

    /// <summary>The class and its ancestors.</summary>
    private static IEnumerable<ITypeSymbol> Bases(ITypeSymbol? type)
    {
        for (; type is not null; type = type.BaseType)
        {
            yield return type;
        }
    }

    private bool HasUnknownBase(ITypeSymbol type) =>
        Bases(type).Concat(type.AllInterfaces).Any(parent => IsStandIn(parent) && NamesIn(parent) is null);
}
