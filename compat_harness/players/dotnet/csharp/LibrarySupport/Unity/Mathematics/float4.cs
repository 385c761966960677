namespace Unity.Mathematics;

public struct float4(float x, float y, float z, float w)
{
    public float x = x;
    public float y = y;
    public float z = z;
    public float w = w;

    public float4(float v)
        : this(v, v, v, v)
    {
    }

    public static float4 operator +(float4 lhs, float4 rhs) =>
        new(lhs.x + rhs.x, lhs.y + rhs.y, lhs.z + rhs.z, lhs.w + rhs.w);
}
