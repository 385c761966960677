using System;
using System.Diagnostics;
using CompatHarness;

namespace UnityEngine;

/// <summary>As in a player's log, warnings and errors look like any other line.</summary>
public static class Debug
{
    internal static int ExceptionsLogged { get; private set; }

    internal static Exception? LastFailure { get; set; }

    public static bool isDebugBuild => false;

    public static ILogger unityLogger { get; } = new Logger();

    public static void Log(object? message, Object? context = null) => Console.WriteLine(message ?? "Null");

    public static void LogWarning(object? message, Object? context = null) => Log(message);

    public static void LogError(object? message, Object? context = null) => Log(message);

    public static void LogFormat(string format, params object?[] args) => Log(string.Format(format, args));

    public static void LogWarningFormat(string format, params object?[] args) => LogFormat(format, args);

    public static void LogErrorFormat(string format, params object?[] args) => LogFormat(format, args);

    public static void LogFormat(Object context, string format, params object?[] args) =>
        LogFormat(format, args);

    public static void LogWarningFormat(Object context, string format, params object?[] args) =>
        LogFormat(format, args);

    public static void LogErrorFormat(Object context, string format, params object?[] args) =>
        LogFormat(format, args);

    public static void LogFormat(
        LogType logType, LogOption logOptions, Object? context, string format, params object?[] args) =>
        LogFormat(format, args);

    [Conditional("UNITY_ASSERTIONS")]
    public static void LogAssertion(object? message, Object? context = null) => Log(message);

    [Conditional("UNITY_ASSERTIONS")]
    public static void LogAssertionFormat(string format, params object?[] args) => LogFormat(format, args);

    // These three act only in the Editor.
    public static void Break()
    {
    }

    public static void DrawLine(
        Vector3 start, Vector3 end, Color color = default, float duration = 0, bool depthTest = true)
    {
    }

    public static void DrawRay(
        Vector3 start, Vector3 dir, Color color = default, float duration = 0, bool depthTest = true)
    {
    }

    public static void LogException(Exception exception, Object? context = null)
    {
        ExceptionsLogged++;
        Log(ExceptionText.Of(exception));
    }

    [Conditional("UNITY_ASSERTIONS")]
    public static void Assert(bool condition, object? message = null, Object? context = null)
    {
        if (!condition)
        {
            Log(message ?? "Assertion failed");
        }
    }

    [Conditional("UNITY_ASSERTIONS")]
    public static void AssertFormat(bool condition, string format, params object?[] args)
    {
        if (!condition)
        {
            LogFormat(format, args);
        }
    }

    /// <summary>Calls into a script. Unity logs what a script throws, and carries on.</summary>
    internal static void LogFailureOf(Action? call)
    {
        try
        {
            call?.Invoke();
        }
        catch (Exception exception)
        {
            LastFailure = exception;
            LogException(exception);
        }
    }
}
