using System.Linq;
using CompatHarness.Agents;

namespace CompatHarness.Echo;

/// <summary>What one sensor was given for one observation. An image's shape is height, width and channels.</summary>
internal sealed record Frame(string Name, int[] Shape, float[] Values)
{
    public int Stacks { get; init; } = 1;

    public bool Compressed { get; init; }

    public bool Goal { get; init; }

    /// <summary>Gives a sensor fresh values.</summary>
    public static Frame Show(SensorSlot slot, int serial, int index)
    {
        var series = index + 2;
        float[] shown = slot.shape switch
        {
            [_, _, _] => Echo.Values.Pixels(serial, series, slot.Size),

            // From no rows to one more than the sensor holds.
            [var rows, var columns] => Echo.Values.Numbers(serial, series, Ledger.Step / 2 % (rows + 2) * columns),
            _ => Echo.Values.Numbers(serial, series, slot.Size),
        };
        slot.Show(shown);

        float[] padded = [.. shown.Concat(new float[slot.Size]).Take(slot.Size)];
        return new Frame(slot.sensorName, slot.shape, padded)
        {
            Stacks = slot.stacks,
            Compressed = slot.compressed,
            Goal = slot.goal,
        };
    }
}
