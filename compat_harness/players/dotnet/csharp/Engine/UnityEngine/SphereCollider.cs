using CompatHarness;

namespace UnityEngine;

public class SphereCollider : Collider
{
    public Vector3 center { get; set; }

    public float radius { get; set; } = 0.5f;

    internal override Shape Place()
    {
        var scale = transform.lossyScale;
        var largest = Mathf.Max(Mathf.Abs(scale.x), Mathf.Max(Mathf.Abs(scale.y), Mathf.Abs(scale.z)));
        return new Shape(transform.TransformPoint(center), Quaternion.identity, Vector3.zero, radius * largest);
    }
}
