using System;
using System.Diagnostics;

namespace UnityEngine;

/// <summary>
/// The game's clock. Each frame moves it on by the frame's length times the time scale,
/// and fixed steps then catch up with it. It never waits.
/// </summary>
public static class Time
{
    // Without a capture frame rate Unity measures each frame. Here all have one length, so that runs repeat.
    private const float FrameLength = 0.02f;
    private const float ShortestStep = 0.0001f;

    private static readonly Stopwatch s_Clock = Stopwatch.StartNew();

    private static double s_Time;
    private static double s_FixedTime;
    private static float s_FrameDelta = FrameLength;
    private static float s_FixedDelta = 0.02f;
    private static float s_Scale = 1;

    public static float fixedDeltaTime
    {
        get => s_FixedDelta;
        set => s_FixedDelta = Math.Max(value, ShortestStep);
    }

    public static float maximumDeltaTime { get; set; } = 1f / 3f;

    /// <summary>Unity ignores a negative one.</summary>
    public static float timeScale
    {
        get => s_Scale;
        set => s_Scale = value >= 0 ? value : s_Scale;
    }

    public static float captureDeltaTime { get; set; }

    public static int captureFramerate
    {
        get => captureDeltaTime == 0 ? 0 : (int)MathF.Round(1 / captureDeltaTime);
        set => captureDeltaTime = value == 0 ? 0 : 1f / value;
    }

    public static int frameCount { get; private set; }

    public static bool inFixedTimeStep { get; private set; }

    public static float deltaTime => inFixedTimeStep ? fixedDeltaTime : s_FrameDelta;

    public static float time => inFixedTimeStep ? fixedTime : (float)s_Time;

    public static float fixedTime => (float)s_FixedTime;

    public static float timeSinceLevelLoad => time;

    public static double realtimeSinceStartupAsDouble => s_Clock.Elapsed.TotalSeconds;

    public static float realtimeSinceStartup => (float)realtimeSinceStartupAsDouble;

    /// <summary>The frame's length is settled here, so a new time scale counts from the next frame.</summary>
    internal static void BeginFrame()
    {
        s_FrameDelta = captureDeltaTime > 0
            ? captureDeltaTime * timeScale
            : Math.Min(FrameLength * timeScale, Math.Max(maximumDeltaTime, fixedDeltaTime));
        s_Time += s_FrameDelta;
        frameCount++;
    }

    /// <summary>False once the fixed steps have caught up with the frame.</summary>
    internal static bool BeginFixedStep()
    {
        // The margin keeps rounding from putting a step off until the next frame.
        inFixedTimeStep = s_FixedTime + fixedDeltaTime * 0.999 <= s_Time;
        if (inFixedTimeStep)
        {
            s_FixedTime += fixedDeltaTime;
        }

        return inFixedTimeStep;
    }
}
