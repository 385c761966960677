using System;

namespace UnityEngine;

[Serializable]
public struct Quaternion(float x, float y, float z, float w)
{
    public float x = x;
    public float y = y;
    public float z = z;
    public float w = w;

    private Quaternion(Vector3 imaginary, float real)
        : this(imaginary.x, imaginary.y, imaginary.z, real)
    {
    }

    public static Quaternion identity => new(0, 0, 0, 1);

    public readonly Quaternion normalized
    {
        get
        {
            var length = Mathf.Sqrt(Dot(this, this));
            return length > 0 ? new Quaternion(Imaginary / length, w / length) : identity;
        }
    }

    /// <summary>Degrees from 0 to 360, which <see cref="Euler(Vector3)"/> turns back into this rotation.</summary>
    public readonly Vector3 eulerAngles
    {
        get
        {
            var ahead = this * Vector3.forward;
            var pitch = Mathf.Atan2(-ahead.y, new Vector2(ahead.x, ahead.z).magnitude) * Mathf.Rad2Deg;
            var yaw = Mathf.Atan2(ahead.x, ahead.z) * Mathf.Rad2Deg;
            var side = Inverse(Euler(pitch, yaw, 0)) * this * Vector3.right;
            var roll = Mathf.Atan2(side.y, side.x) * Mathf.Rad2Deg;
            return new Vector3(Mathf.Repeat(pitch, 360), Mathf.Repeat(yaw, 360), Mathf.Repeat(roll, 360));
        }
    }

    private readonly Vector3 Imaginary => new(x, y, z);

    public static Quaternion operator *(Quaternion a, Quaternion b) => new(
        (a.w * b.Imaginary) + (b.w * a.Imaginary) + Vector3.Cross(a.Imaginary, b.Imaginary),
        (a.w * b.w) - Vector3.Dot(a.Imaginary, b.Imaginary));

    public static Vector3 operator *(Quaternion rotation, Vector3 point)
    {
        var twist = 2 * Vector3.Cross(rotation.Imaginary, point);
        return point + (rotation.w * twist) + Vector3.Cross(rotation.Imaginary, twist);
    }

    public static float Dot(Quaternion a, Quaternion b) => Vector3.Dot(a.Imaginary, b.Imaginary) + (a.w * b.w);

    public static Quaternion Inverse(Quaternion rotation) => new(-rotation.Imaginary, rotation.w);

    public static Quaternion AngleAxis(float angle, Vector3 axis)
    {
        var half = angle * Mathf.Deg2Rad / 2;
        return axis == Vector3.zero ? identity : new Quaternion(axis.normalized * Mathf.Sin(half), Mathf.Cos(half));
    }

    /// <summary>Turns about z, then x, then y.</summary>
    public static Quaternion Euler(float x, float y, float z) =>
        AngleAxis(y, Vector3.up) * AngleAxis(x, Vector3.right) * AngleAxis(z, Vector3.forward);

    public static Quaternion Euler(Vector3 euler) => Euler(euler.x, euler.y, euler.z);

    public override readonly string ToString() => $"({x:F5}, {y:F5}, {z:F5}, {w:F5})";
}
