using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Runtime.ExceptionServices;
using System.Threading;
using UnityEngine;

namespace CompatHarness.Host;

/// <summary><c>Host --scene-file FILE [--wait-for FILE] [-logFile FILE]</c>, and whatever a trainer adds.</summary>
internal static class Program
{
    // A script that throws on every frame would otherwise fill the disk.
    private const int ExceptionsAtFullSpeed = 100;
    private static readonly TimeSpan s_RealFrame = TimeSpan.FromMilliseconds(20);

    private static void Main(string[] arguments)
    {
        CultureInfo.DefaultThreadCurrentCulture = CultureInfo.InvariantCulture;
        OpenLog(Option(arguments, "-logFile"));
        Shortage.Watch();

        // Package 3.0.0 has a finalizer that throws. Unity carries on after that, and .NET would crash.
        ExceptionHandling.SetUnhandledExceptionHandler(error => error.StackTrace?.Contains(".Finalize()") == true);
        var sceneFile = Option(arguments, "--scene-file") ?? throw new ArgumentException("Give --scene-file.");
        var scripts = new Scripts(AppContext.BaseDirectory);

        scripts.Initialize(stage => stage < RuntimeInitializeLoadType.AfterSceneLoad);
        while (Option(arguments, "--wait-for") is { } signal && !File.Exists(signal))
        {
            Thread.Sleep(2);
        }

        new SceneLoader(scripts).Load(sceneFile);
        World.Wake();
        scripts.Initialize(stage => stage == RuntimeInitializeLoadType.AfterSceneLoad);

        if (Option(arguments, "--check-models") is { } models)
        {
            Models.ModelCheck.Run(scripts, models);
            Environment.Exit(0);
        }

        var exitCode = Run(new Connection(scripts));
        World.ShutDown();

        // A script's own threads must not keep the process alive.
        Environment.Exit(exitCode);
    }

    private static int Run(Connection connection)
    {
        while (Application.ExitCode is null)
        {
            if (connection.IsGivenUp())
            {
                // Unity would go on with a model or the keyboard. We have neither, so the scene stands still.
                Debug.Log("The package is not connected to a trainer. Will perform inference instead.");
                Thread.Sleep(Timeout.Infinite);
            }

            var exceptionsBefore = Debug.ExceptionsLogged;
            World.RunFrame();
            if (Time.timeScale == 0 || Debug.ExceptionsLogged > Math.Max(exceptionsBefore, ExceptionsAtFullSpeed))
            {
                Thread.Sleep(s_RealFrame);
            }
        }

        return Application.ExitCode.Value;
    }

    /// <summary>The value after the first use of a flag, as in Unity, which also ignores a flag's case.</summary>
    private static string? Option(string[] arguments, string flag)
    {
        var index = Array.FindIndex(arguments, word => word.Equals(flag, StringComparison.OrdinalIgnoreCase));
        return index < 0 ? null : arguments.ElementAtOrDefault(index + 1);
    }

    private static void OpenLog(string? path)
    {
        if (path is null || path.StartsWith('-'))
        {
            return;
        }

        Directory.CreateDirectory(Path.GetDirectoryName(Path.GetFullPath(path))!);
        var file = new FileStream(path, FileMode.Create, FileAccess.Write, FileShare.ReadWrite);
        var log = new StreamWriter(file) { AutoFlush = true };
        Console.SetOut(log);
        Console.SetError(log);
    }
}
