using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.Text;

namespace CompatHarness.Compiler;

/// <summary>Replaces the tokens of a span. Line ends and directives stay, so every line keeps its number.</summary>
internal sealed record Edit(TextSpan Span, string Text)
{
    /// <summary>An edit that lies inside another is left out.</summary>
    public static SyntaxTree Apply(SyntaxTree tree, IEnumerable<Edit> edits)
    {
        var changes = new List<TextChange>();
        var end = 0;
        foreach (var edit in edits.OrderBy(edit => edit.Span.Start).ThenByDescending(edit => edit.Span.Length))
        {
            if (edit.Span.Start >= end)
            {
                changes.AddRange(edit.Changes(tree));
                end = edit.Span.End;
            }
        }
        return tree.WithChangedText(tree.GetText().WithChanges(changes));
    }

    private IEnumerable<TextChange> Changes(SyntaxTree tree)
    {
        var text = Text;
        foreach (var token in tree.GetRoot().DescendantTokens(Span).Where(token => Span.Contains(token.Span)))
        {
            var lineEnds = new string('\n', token.Text.Count(character => character == '\n'));
            yield return new TextChange(token.Span, text + lineEnds);
            text = "";
        }
    }
}
