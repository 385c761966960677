namespace UnityEngine;

/// <summary>Nobody is at the controls.</summary>
public static class Input
{
    public static float GetAxis(string axisName) => 0;
}
