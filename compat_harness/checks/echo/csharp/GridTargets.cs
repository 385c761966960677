using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace CompatHarness.Echo;

/// <summary>A ball in each cell of a square grid sensor, whose cells are one unit wide.</summary>
public sealed class GridTargets : Targets
{
    public int side;
    public bool compressed;

    private protected override Frame Arrange() =>
        new(sensorName, [side, side, tags.Length], [.. Enumerable.Range(0, side * side).SelectMany(Cell)])
        {
            Compressed = compressed,
        };

    /// <summary>The image's top row is the one furthest to the right, and its columns run from back to front.</summary>
    private IEnumerable<float> Cell(int cell)
    {
        var middle = (side - 1) / 2f;
        var kind = Place(cell, new Vector3(middle - (cell / side), 0, (cell % side) - middle));
        return tags.Select((_, index) => index == kind ? 1f : 0);
    }
}
