namespace UnityEngine;

public class Texture : Object
{
    internal Texture(int width, int height)
    {
        this.width = width;
        this.height = height;
        Pixels = new Color32[width * height];
    }

    public int width { get; }

    public int height { get; }

    /// <summary>Row by row, from the bottom.</summary>
    internal Color32[] Pixels { get; }
}
