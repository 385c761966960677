using System;
using System.Diagnostics;
using System.Linq;
using System.Reflection;
using System.Text;

namespace CompatHarness;

/// <summary>Writes an exception as a Unity player does: the innermost first, with its frames below it.</summary>
internal static class ExceptionText
{
    public static string Of(Exception exception)
    {
        var text = new StringBuilder();
        if (exception.InnerException is { } inner)
        {
            text.Append(Of(inner)).Append("Rethrow as ");
        }

        text.Append(exception.GetType().Name).Append(": ").AppendLine(exception.Message);
        foreach (var frame in new StackTrace(exception, fNeedFileInfo: true).GetFrames())
        {
            // Unity calls scripts from native code, which leaves no frame.
            if (frame.GetMethod() is { } method && method.DeclaringType != typeof(UnityEngine.Debug))
            {
                var place = $"{frame.GetFileName() ?? "<unknown>"}:{frame.GetFileLineNumber()}";
                text.AppendLine($"  at {Signature(method)} in {place}");
            }
        }

        return text.ToString();
    }

    private static string Signature(MethodBase method)
    {
        var parameters = method.GetParameters().Select(parameter => $"{parameter.ParameterType} {parameter.Name}");
        return $"{method.DeclaringType}.{method.Name} ({string.Join(", ", parameters)})";
    }
}
