using System.Globalization;
using Microsoft.CodeAnalysis;

namespace CompatHarness.Compiler;

/// <summary>An error of the compiler's. Lines count from 1.</summary>
internal sealed record Problem(string Path, int Line, string Code, string Message)
{
    public static Problem From(Diagnostic error)
    {
        var place = error.Location.GetLineSpan();
        var message = error.GetMessage(CultureInfo.InvariantCulture);
        return new Problem(place.Path ?? "", place.StartLinePosition.Line + 1, error.Id, message);
    }
}
