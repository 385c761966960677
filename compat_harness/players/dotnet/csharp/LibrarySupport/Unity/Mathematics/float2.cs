namespace Unity.Mathematics;

public struct float2(float x, float y)
{
    public float x = x;
    public float y = y;
}
