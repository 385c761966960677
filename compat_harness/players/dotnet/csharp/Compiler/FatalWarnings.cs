using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace CompatHarness.Compiler;

/// <summary>Picks the warnings that would certainly stop Unity's compiler.</summary>
internal static class FatalWarnings
{
    public static IEnumerable<CompileError> Among(
        IEnumerable<Diagnostic> all, List<Diagnostic> errors, AssemblySpec spec) =>
        all.Where(each => each.Severity == DiagnosticSeverity.Warning && spec.FatalWarnings.Contains(each.Id))
            .Where(warning => IsCertain(warning.Location, errors, spec))
            .Select(CompileError.From)
            .Select(problem => problem with { Message = $"{problem.Message} (csc.rsp makes this warning an error)" })
            .OrderBy(problem => (problem.Path, problem.Line));

    /// <summary>A variable may seem unused because its use needs a missing API, or a define that Unity sets.</summary>
    private static bool IsCertain(Location place, List<Diagnostic> errors, AssemblySpec spec)
    {
        if (place.SourceTree?.GetRoot().FindNode(place.SourceSpan) is not { } node)
        {
            return false;
        }
        if (node.FirstAncestorOrSelf<MemberDeclarationSyntax>() is not { } member
            || member is BaseNamespaceDeclarationSyntax)
        {
            return true;
        }
        var symbols = member.DescendantNodes(descendIntoTrivia: true).OfType<ConditionalDirectiveTriviaSyntax>()
            .SelectMany(directive => directive.Condition.DescendantNodesAndSelf().OfType<IdentifierNameSyntax>())
            .Select(name => name.Identifier.ValueText);
        return symbols.All(symbol => symbol == "UNITY_EDITOR" || spec.Defines.Contains(symbol))
            && !errors.Select(error => error.Location)
                .Any(error => error.SourceTree == place.SourceTree && member.Span.Contains(error.SourceSpan));
    }
}
