using System;

namespace UnityEngine;

[Serializable]
public struct Vector4(float x, float y, float z, float w)
{
    public float x = x;
    public float y = y;
    public float z = z;
    public float w = w;

    public static Vector4 zero => default;

    public override readonly string ToString() => $"({x:F2}, {y:F2}, {z:F2}, {w:F2})";
}
