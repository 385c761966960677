using System.Linq;

namespace CompatHarness.Echo;

/// <summary>Values without a pattern that a swap or a shift could keep. They are the same on every run.</summary>
internal static class Values
{
    public const float Huge = 1e30f;

    /// <summary>The values that code most often drops, clamps or rounds.</summary>
    public static readonly float[] Edges = [0, 1, -1, Huge, -Huge, 16777215];

    public static int Whole(int serial, int index)
    {
        var mixed = unchecked(((uint)serial * 2654435761) + ((uint)index * 2246822519));
        mixed = unchecked((mixed ^ (mixed >> 15)) * 3266489917);
        return (int)((mixed ^ (mixed >> 13)) >> 1);
    }

    /// <summary>Between -4 and 4, and never zero. Sums of them are exact in a float.</summary>
    public static float Number(int serial, int index) => ((Whole(serial, index) % 512) - 255.5f) / 64;

    /// <summary>About one in eight is an edge.</summary>
    public static float[] Numbers(int serial, int series, int count) =>
    [
        .. from index in Enumerable.Range(1000 * series, count)
           let pick = Whole(serial, index) / 512 % (8 * Edges.Length)
           select pick < Edges.Length ? Edges[pick] : Number(serial, index),
    ];

    /// <summary>Between 0 and 1, and exact in eight bits.</summary>
    public static float[] Pixels(int serial, int series, int count) =>
        [.. Enumerable.Range(1000 * series, count).Select(index => Whole(serial, index) % 256 / 255f)];
}
