using System;
using CompatHarness;

namespace Unity.Barracuda;

/// <summary>Batch, height, width and channels, laid out in that order. A size below one counts as one.</summary>
public readonly struct TensorShape(int b, int h, int w, int ch)
{
    public readonly int batch = Math.Max(b, 1);
    public readonly int height = Math.Max(h, 1);
    public readonly int width = Math.Max(w, 1);
    public readonly int channels = Math.Max(ch, 1);

    public TensorShape(int b, int ch)
        : this(b, 1, 1, ch)
    {
    }

    public TensorShape(int[] shape)
        : this(OfFour(shape)[0], shape[1], shape[2], shape[3])
    {
    }

    public int flatHeight => batch;

    public int flatWidth => height * width * channels;

    public int length => batch * flatWidth;

    public int Index(int b, int h, int w, int ch) => (b * flatWidth) + (((h * width) + w) * channels) + ch;

    public int Index(int b, int i) => (b * flatWidth) + i;

    public int[] ToArray() => [batch, height, width, channels];

    private static int[] OfFour(int[] shape) =>
        shape.Length == 4 ? shape : throw Gap.Reached($"a TensorShape of {shape.Length} axes", "Barracuda");
}
