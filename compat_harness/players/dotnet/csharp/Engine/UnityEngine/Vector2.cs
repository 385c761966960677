using System;

namespace UnityEngine;

[Serializable]
public struct Vector2(float x, float y)
{
    public float x = x;
    public float y = y;

    public static Vector2 zero => default;

    public static Vector2 one => new(1, 1);

    public readonly float magnitude => ((Vector3)this).magnitude;

    public readonly Vector2 normalized => ((Vector3)this).normalized;

    public static implicit operator Vector2(Vector3 v) => new(v.x, v.y);

    public static implicit operator Vector3(Vector2 v) => new(v.x, v.y, 0);

    public static Vector2 operator +(Vector2 a, Vector2 b) => new(a.x + b.x, a.y + b.y);

    public static Vector2 operator -(Vector2 a, Vector2 b) => new(a.x - b.x, a.y - b.y);

    public static Vector2 operator *(Vector2 a, float d) => new(a.x * d, a.y * d);

    public static Vector2 operator *(float d, Vector2 a) => a * d;

    public static Vector2 operator /(Vector2 a, float d) => new(a.x / d, a.y / d);

    public override readonly string ToString() => $"({x:F2}, {y:F2})";
}
