using System;
using System.Linq;
using UnityEngine;

namespace CompatHarness.Agents;

/// <summary>Turns values into textures. A shape here is always height, width and channels.</summary>
internal static class Images
{
    /// <summary>Package 3 moved the channels to the front. Only the names of its parameters show it.</summary>
#if HAS_ObservationSpec_Visual
    public static bool ChannelsFirst { get; } = typeof(ObservationSpec).GetMethods()
        .Where(method => method.Name == nameof(ObservationSpec.Visual))
        .Any(method => method.GetParameters()[0].Name!.StartsWith('c'));
#else
    public static bool ChannelsFirst => false;
#endif

    public static int PngCount(int[] shape) => (shape[2] + 2) / 3;

    /// <summary>One PNG for every three channels, end to end.</summary>
    public static byte[] Compress(float[] values, int[] shape) =>
        [.. Enumerable.Range(0, PngCount(shape)).SelectMany(png => Paint(values, shape, 3 * png).EncodeToPNG())];

    /// <summary>A texture of three channels, starting at <paramref name="firstChannel"/>.</summary>
    public static Texture2D Paint(
        float[] values, int[] shape, int firstChannel, TextureFormat format = TextureFormat.RGB24)
    {
        var (height, width, channels) = (shape[0], shape[1], shape[2]);
        var pixels = new Color32[height * width];
        for (var index = 0; index < pixels.Length; index++)
        {
            var own = values.AsSpan(index * channels, channels)[firstChannel..];

            // A texture starts with its bottom row.
            var flipped = ((height - 1 - (index / width)) * width) + (index % width);
            pixels[flipped] = channels == 1 ? Gray(own[0]) : new Color(own[0], At(own, 1), At(own, 2));
        }

        var texture = new Texture2D(width, height, format, false);
        texture.SetPixels32(pixels);
        texture.Apply();
        return texture;
    }

    private static float At(ReadOnlySpan<float> channels, int index) => index < channels.Length ? channels[index] : 0;

    /// <summary>A colour whose mean is this value. Its channels differ, to catch code that reads only one.</summary>
    private static Color Gray(float value)
    {
        var spread = Mathf.Min(value, 1 - value);
        return new Color(value + spread, value - spread, value);
    }
}
