namespace UnityEngine;

/// <summary>There is no input device, so every axis is zero.</summary>
public static class Input
{
    public static float GetAxis(string axisName) => 0;
}
