namespace UnityEngine;

/// <summary>The game's clock. It never waits, so time scale and frame rates are only kept.</summary>
public static class Time
{
    private static double s_Elapsed;

    public static float fixedDeltaTime { get; set; } = 0.02f;

    public static float maximumDeltaTime { get; set; } = 1f / 3f;

    public static float timeScale { get; set; } = 1;

    public static int captureFramerate { get; set; }

    public static int frameCount { get; private set; }

    public static float deltaTime => fixedDeltaTime;

    public static float time => (float)s_Elapsed;

    public static float fixedTime => time;

    public static float timeSinceLevelLoad => time;

    internal static void Advance()
    {
        s_Elapsed += fixedDeltaTime;
        frameCount++;
    }
}
