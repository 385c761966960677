namespace UnityEngine;

public struct Rect(float x, float y, float width, float height)
{
    public float x { get; set; } = x;

    public float y { get; set; } = y;

    public float width { get; set; } = width;

    public float height { get; set; } = height;
}
