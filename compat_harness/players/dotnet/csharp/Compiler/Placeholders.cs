using System.Collections.Generic;
using System.Linq;
using System.Text;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace CompatHarness.Compiler;

/// <summary>
/// Empty types that take the place of missing ones in declarations. Code can pass one along and compare it
/// with null. Anything more does not compile, and so is stubbed out.
/// </summary>
internal sealed class Placeholders
{
    private const string Namespace = "CompatHarness.Missing";

    // By the name that the type has in metadata.
    private readonly SortedDictionary<string, string> wanted = [];

    /// <summary>The text to put in the place of a type, however deeply that was nested.</summary>
    public string For(TypeSyntax type)
    {
        var last = type.DescendantNodesAndSelf(node => node is not SimpleNameSyntax).OfType<SimpleNameSyntax>().Last();
        var arguments = (last as GenericNameSyntax)?.TypeArgumentList;
        var numbered = Enumerable.Range(0, last.Arity).Select(number => $"T{number}");
        var parameters = arguments is null ? "" : $"<{string.Join(", ", numbered)}>";
        // A missing base may be a class or an interface, and only an interface fits anywhere in the list.
        var isBase = type.Parent is BaseTypeSyntax;
        var name = isBase ? $"{last.Identifier.ValueText}AsBase" : last.Identifier.ValueText;
        wanted[arguments is null ? name : $"{name}`{last.Arity}"] =
            isBase ? $"interface @{name}{parameters} {{ }}" : $"abstract class @{name}{parameters} {{ }}";
        return $"global::{Namespace}.@{name}{arguments?.NormalizeWhitespace()}";
    }

    /// <summary>Declares those that neither this assembly nor one that it references has yet.</summary>
    public CSharpCompilation AddTo(CSharpCompilation compilation)
    {
        var declarations = wanted
            .Where(entry => compilation.GetTypeByMetadataName($"{Namespace}.{entry.Key}") is null)
            .Select(entry => $"[Stubbed] public {entry.Value}")
            .ToList();
        wanted.Clear();
        if (declarations.Count == 0)
        {
            return compilation;
        }
        var text = $"namespace {Namespace} {{ {string.Join("\n", declarations)} }}";
        var options = (CSharpParseOptions)compilation.SyntaxTrees[0].Options;
        var path = $"Placeholders{compilation.SyntaxTrees.Length}.cs";
        return compilation.AddSyntaxTrees(CSharpSyntaxTree.ParseText(text, options, path, Encoding.UTF8));
    }
}
