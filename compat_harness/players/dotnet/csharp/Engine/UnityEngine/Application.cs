using System;
using System.IO;

namespace UnityEngine;

public static class Application
{
    public static event Action? quitting;

    public static bool isEditor => false;

    public static bool isPlaying => true;

    public static bool isBatchMode => true;

    public static bool isMobilePlatform => false;

    public static bool isConsolePlatform => false;

    public static RuntimePlatform platform => RuntimePlatform.LinuxPlayer;

    public static string unityVersion => "0.0.0-stand-in";

    /// <summary>A folder for this process alone, since the package writes its timers there.</summary>
    public static string dataPath { get; } = Path.GetFullPath($"player-{Environment.ProcessId}_Data");

    public static int targetFrameRate { get; set; } = -1;

    public static bool runInBackground { get; set; } = true;

    /// <summary>Set once a script has asked to quit, which happens at the end of the frame.</summary>
    internal static int? ExitCode { get; private set; }

    /// <summary>Only an exception is ever logged with its stack.</summary>
    public static StackTraceLogType GetStackTraceLogType(LogType logType) => StackTraceLogType.None;

    public static void SetStackTraceLogType(LogType logType, StackTraceLogType stackTraceType)
    {
    }

    public static void Quit() => Quit(0);

    public static void Quit(int exitCode) => ExitCode ??= exitCode;

    internal static void RaiseQuitting() => Debug.LogFailureOf(quitting);
}
