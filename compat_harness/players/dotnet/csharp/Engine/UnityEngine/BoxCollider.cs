using CompatHarness;

namespace UnityEngine;

public class BoxCollider : Collider
{
    public Vector3 center { get; set; }

    public Vector3 size { get; set; } = Vector3.one;

    internal override Shape Place()
    {
        var half = Vector3.Scale(size, transform.lossyScale) / 2;
        return new Shape(transform.TransformPoint(center), transform.rotation, Vector3.Max(half, -half), 0);
    }
}
