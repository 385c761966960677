using System.Globalization;
using Microsoft.CodeAnalysis;

namespace CompatHarness.Compiler;

/// <summary>An error of the compiler's. Lines count from 1.</summary>
internal sealed record CompileError(string Path, int Line, string Code, string Message)
{
    public static CompileError From(Diagnostic error)
    {
        var place = error.Location.GetLineSpan();
        var message = error.GetMessage(CultureInfo.InvariantCulture);
        return new CompileError(place.Path ?? "", place.StartLinePosition.Line + 1, error.Id, message);
    }
}
