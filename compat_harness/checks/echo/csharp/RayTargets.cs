using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace CompatHarness.Echo;

/// <summary>A ball on each ray of a ray sensor.</summary>
public sealed class RayTargets : Targets
{
    /// <summary>In the order in which the sensor reports them: 90 is ahead, and 0 is to the right.</summary>
    public float[] degrees = [];
    public float length;
    public float castRadius;

    private protected override Frame Arrange()
    {
        float[] values = [.. degrees.SelectMany(Ray)];
        return new Frame(sensorName, [values.Length], values);
    }

    /// <summary>A flag for each tag, a flag for a miss, and the share of its length that the ray went.</summary>
    private IEnumerable<float> Ray(float angle, int ray)
    {
        var distance = 4 + (Values.Whole(Ledger.Step, 100 + ray) % 16 / 4f);
        var direction = new Vector3(Mathf.Cos(angle * Mathf.Deg2Rad), 0, Mathf.Sin(angle * Mathf.Deg2Rad));
        var kind = Place(ray, direction * distance);
        var flags = tags.Select((_, index) => index == kind ? 1f : 0);
        return kind > tags.Length ? [.. flags, 1, 1] : [.. flags, 0, (distance - Radius - castRadius) / length];
    }
}
