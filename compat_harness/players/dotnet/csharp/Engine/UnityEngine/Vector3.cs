using System;

namespace UnityEngine;

[Serializable]
public struct Vector3(float x, float y, float z)
{
    public const float kEpsilon = 1e-5f;

    public float x = x;
    public float y = y;
    public float z = z;

    public Vector3(float x, float y)
        : this(x, y, 0)
    {
    }

    public static Vector3 zero => default;

    public static Vector3 one => new(1, 1, 1);

    public static Vector3 right => new(1, 0, 0);

    public static Vector3 left => new(-1, 0, 0);

    public static Vector3 up => new(0, 1, 0);

    public static Vector3 down => new(0, -1, 0);

    public static Vector3 forward => new(0, 0, 1);

    public static Vector3 back => new(0, 0, -1);

    public readonly float sqrMagnitude => Dot(this, this);

    public readonly float magnitude => Mathf.Sqrt(sqrMagnitude);

    public readonly Vector3 normalized => magnitude > kEpsilon ? this / magnitude : zero;

    public float this[int index]
    {
        readonly get => index switch
        {
            0 => x,
            1 => y,
            2 => z,
            _ => throw new IndexOutOfRangeException("A Vector3 has three components."),
        };
        set => this = index switch
        {
            0 => new Vector3(value, y, z),
            1 => new Vector3(x, value, z),
            2 => new Vector3(x, y, value),
            _ => throw new IndexOutOfRangeException("A Vector3 has three components."),
        };
    }

    public static Vector3 operator +(Vector3 a, Vector3 b) => new(a.x + b.x, a.y + b.y, a.z + b.z);

    public static Vector3 operator -(Vector3 a, Vector3 b) => new(a.x - b.x, a.y - b.y, a.z - b.z);

    public static Vector3 operator -(Vector3 a) => new(-a.x, -a.y, -a.z);

    public static Vector3 operator *(Vector3 a, float d) => new(a.x * d, a.y * d, a.z * d);

    public static Vector3 operator *(float d, Vector3 a) => a * d;

    public static Vector3 operator /(Vector3 a, float d) => new(a.x / d, a.y / d, a.z / d);

    public static bool operator ==(Vector3 a, Vector3 b) => Distance(a, b) < kEpsilon;

    public static bool operator !=(Vector3 a, Vector3 b) => !(a == b);

    public static float Dot(Vector3 a, Vector3 b) => (a.x * b.x) + (a.y * b.y) + (a.z * b.z);

    public static Vector3 Cross(Vector3 a, Vector3 b) =>
        new((a.y * b.z) - (a.z * b.y), (a.z * b.x) - (a.x * b.z), (a.x * b.y) - (a.y * b.x));

    public static float Distance(Vector3 a, Vector3 b) => (a - b).magnitude;

    public static Vector3 Scale(Vector3 a, Vector3 b) => new(a.x * b.x, a.y * b.y, a.z * b.z);

    public static Vector3 Min(Vector3 a, Vector3 b) =>
        new(Mathf.Min(a.x, b.x), Mathf.Min(a.y, b.y), Mathf.Min(a.z, b.z));

    public static Vector3 Max(Vector3 a, Vector3 b) => -Min(-a, -b);

    public static Vector3 Lerp(Vector3 a, Vector3 b, float t) => a + ((b - a) * Mathf.Clamp01(t));

    public static Vector3 ClampMagnitude(Vector3 vector, float maxLength) =>
        vector.magnitude > maxLength ? vector.normalized * maxLength : vector;

    public static Vector3 ProjectOnPlane(Vector3 vector, Vector3 planeNormal) =>
        vector - (planeNormal.normalized * Dot(vector, planeNormal.normalized));

    public override readonly bool Equals(object? other) => other is Vector3 v && (x, y, z) == (v.x, v.y, v.z);

    public override readonly int GetHashCode() => HashCode.Combine(x, y, z);

    public override readonly string ToString() => $"({x:F2}, {y:F2}, {z:F2})";
}
