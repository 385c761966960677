namespace UnityEngine;

public interface ILogger
{
    void Log(object? message);

    void Log(LogType logType, object? message);

    void Log(string tag, object? message);

    void LogWarning(string tag, object? message);

    void LogError(string tag, object? message);

    void LogFormat(LogType logType, string format, params object?[] args);
}
