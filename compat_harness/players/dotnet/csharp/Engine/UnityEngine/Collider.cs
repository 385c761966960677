using CompatHarness;

namespace UnityEngine;

public abstract class Collider : Component
{
    public bool enabled { get; set; } = true;

    public Rigidbody? attachedRigidbody => GetComponentInParent<Rigidbody>();

    public Vector3 ClosestPointOnBounds(Vector3 position)
    {
        var shape = this is SphereCollider ? Place() : throw Gap.Reached("the bounds of a box", name);
        var half = Vector3.one * shape.Radius;
        return Vector3.Max(shape.Center - half, Vector3.Min(shape.Center + half, position));
    }

    internal abstract Shape Place();
}
