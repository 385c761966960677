namespace Unity.Burst.Intrinsics;

/// <summary>Eight floats. Portable code uses it too.</summary>
public struct v256(float a, float b, float c, float d, float e, float f, float g, float h)
{
    public float Float0 = a, Float1 = b, Float2 = c, Float3 = d, Float4 = e, Float5 = f, Float6 = g, Float7 = h;

    public v256(float f)
        : this(f, f, f, f, f, f, f, f)
    {
    }
}
