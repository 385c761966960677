namespace UnityEngine;

/// <summary>No camera draws into it. It holds what <see cref="Graphics.Blit"/> put there.</summary>
public class RenderTexture(int width, int height, int depth) : Texture(width, height)
{
    public static RenderTexture? active { get; set; }

    public int depth { get; } = depth;
}
