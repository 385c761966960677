using System;
using CompatHarness;
using Unity.Collections;

namespace UnityEngine;

public sealed class Texture2D(int width, int height, TextureFormat textureFormat, bool mipChain)
    : Texture(width, height)
{
    public Texture2D(int width, int height)
        : this(width, height, TextureFormat.RGBA32, true)
    {
    }

    public TextureFormat format { get; } = textureFormat;

    public int mipmapCount => mipChain ? int.Log2(Math.Max(width, height)) + 1 : 1;

    internal int Channels => format == TextureFormat.RGB24 ? 3 : 4;

    public Color32[] GetPixels32() => [.. Pixels];

    public void SetPixels(Color[] colors) => SetPixels32(Array.ConvertAll(colors, color => (Color32)color));

    public void SetPixels32(Color32[] colors)
    {
        if (colors.Length != Pixels.Length)
        {
            throw new ArgumentException($"The texture has {Pixels.Length} pixels, and {colors.Length} were given.");
        }

        colors.CopyTo(Pixels, 0);
    }

    public NativeArray<T> GetRawTextureData<T>()
        where T : struct
    {
        var data = RawBytes() as T[] ?? throw Gap.Reached($"GetRawTextureData<{typeof(T).Name}>", "a texture's reader");
        return new NativeArray<T>(data, Allocator.None);
    }

    /// <summary>Copies from the active render texture.</summary>
    public void ReadPixels(Rect source, int destX, int destY)
    {
        var from = RenderTexture.active ?? throw Gap.Reached("a screen to read", "Texture2D.ReadPixels");
        for (var row = 0; row < (int)source.height; row++)
        {
            var start = (((int)source.y + row) * from.width) + (int)source.x;
            Array.Copy(from.Pixels, start, Pixels, ((destY + row) * width) + destX, (int)source.width);
        }
    }

    /// <summary>There is no graphics card to upload to.</summary>
    public void Apply()
    {
    }

    internal byte[] RawBytes()
    {
        var bytes = new byte[Pixels.Length * Channels];
        for (var index = 0; index < Pixels.Length; index++)
        {
            var pixel = Pixels[index];
            ReadOnlySpan<byte> rgba = [pixel.r, pixel.g, pixel.b, pixel.a];
            rgba[..Channels].CopyTo(bytes.AsSpan(index * Channels));
        }

        return bytes;
    }
}
