namespace UnityEngine;

public class Logger : ILogger
{
    public void Log(object? message) => Debug.Log(message);

    public void Log(LogType logType, object? message) => Log(message);

    public void Log(string tag, object? message) => Log($"{tag}: {message}");

    public void LogWarning(string tag, object? message) => Log(tag, message);

    public void LogError(string tag, object? message) => Log(tag, message);

    public void LogFormat(LogType logType, string format, params object?[] args) => Debug.LogFormat(format, args);
}
