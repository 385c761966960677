namespace UnityEngine;

/// <summary>Only gravity has an effect. The solver's settings are kept for scripts that read them back.</summary>
public static class Physics
{
    public const int DefaultRaycastLayers = -5;

    public static Vector3 gravity { get; set; } = new(0, -9.81f, 0);

    public static int defaultSolverIterations { get; set; } = 6;

    public static int defaultSolverVelocityIterations { get; set; } = 1;

    public static bool reuseCollisionCallbacks { get; set; }
}
