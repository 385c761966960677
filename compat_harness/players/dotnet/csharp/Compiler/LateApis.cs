using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection.Metadata;
using System.Reflection.PortableExecutable;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace CompatHarness.Compiler;

/// <summary>
/// Finds where a package uses a part of .NET that is later than .NET Standard 2.0. That compiles here,
/// and whether it does in Unity depends on the Editor and the project. Overloads are not told apart.
/// </summary>
internal sealed class LateApis(Job job)
{
    private readonly HashSet<string?> framework = [.. job.Framework.Select(Path.GetFileNameWithoutExtension)];
    private readonly CSharpCompilation standard =
        CSharpCompilation.Create("Standard", references: [Framework.Reference(job.Standard)]);

    /// <summary>Binding every name again would take long, so the built assembly says which to look at.</summary>
    public IEnumerable<ApiUse> In(Compilation compilation, string builtPath)
    {
        var suspects = Suspects(builtPath);
        foreach (var tree in compilation.SyntaxTrees.Where(tree => suspects.Any(tree.ToString().Contains)))
        {
            var model = compilation.GetSemanticModel(tree);
            var names = tree.GetRoot().DescendantNodes().OfType<SimpleNameSyntax>();
            foreach (var name in names.Where(name => suspects.Contains(name.Identifier.ValueText)))
            {
                if (model.GetSymbolInfo(name).Symbol is { } symbol && IsLate(symbol))
                {
                    var api = symbol is ITypeSymbol ? symbol.Name : $"{symbol.ContainingType.Name}.{symbol.Name}";
                    yield return new ApiUse(api, Declaration.Around(name, tree.GetText()));
                }
            }
        }
    }

    private static string FullName(INamedTypeSymbol type) => $"{type.ContainingNamespace}.{type.MetadataName}";

    /// <summary>The framework's top-level type that a reference names, with its type arguments left out.</summary>
    private static string? FullName(MetadataReader metadata, EntityHandle handle)
    {
        if (handle.Kind == HandleKind.TypeSpecification)
        {
            var signature = metadata.GetBlobReader(
                metadata.GetTypeSpecification((TypeSpecificationHandle)handle).Signature);
            var isGeneric = signature.ReadSignatureTypeCode() == SignatureTypeCode.GenericTypeInstance
                && signature.ReadSignatureTypeCode() == SignatureTypeCode.TypeHandle;
            return isGeneric ? FullName(metadata, signature.ReadTypeHandle()) : null;
        }
        if (handle.Kind != HandleKind.TypeReference)
        {
            return null;
        }
        var type = metadata.GetTypeReference((TypeReferenceHandle)handle);
        var space = metadata.GetString(type.Namespace);
        return space.StartsWith("System", StringComparison.Ordinal)
            ? $"{space}.{metadata.GetString(type.Name)}"
            : null;
    }

    private bool IsLate(ISymbol symbol)
    {
        var type = symbol as INamedTypeSymbol ?? symbol.ContainingType;
        return type is { ContainingType: null }
            && framework.Contains(type.ContainingAssembly?.Name)
            && !Has(FullName(type), symbol is ITypeSymbol ? null : symbol.Name);
    }

    private bool Has(string typeName, string? member)
    {
        for (var type = standard.GetTypeByMetadataName(typeName); type is not null; type = type.BaseType)
        {
            if (member is null || !type.GetMembers(member).IsEmpty)
            {
                return true;
            }
        }
        return false;
    }

    /// <summary>The names, as source spells them, of the late types and members that an assembly refers to.</summary>
    private HashSet<string> Suspects(string path)
    {
        using var reader = new PEReader(File.OpenRead(path));
        var metadata = reader.GetMetadataReader();
        var suspects = new HashSet<string>();
        foreach (var handle in metadata.TypeReferences)
        {
            if (FullName(metadata, handle) is { } type && !Has(type, null))
            {
                suspects.Add(type.Split('.')[^1].Split('`')[0]);
            }
        }
        foreach (var member in metadata.MemberReferences.Select(metadata.GetMemberReference))
        {
            var name = metadata.GetString(member.Name);
            if (FullName(metadata, member.Parent) is { } type && Has(type, null) && !Has(type, name))
            {
                // An accessor is called get_Name or set_Name.
                suspects.Add(name.Split('_')[^1]);
            }
        }
        return suspects;
    }
}
