using CompatHarness;

namespace UnityEngine;

public abstract class Collider : Component
{
    public bool enabled { get; set; } = true;

    public Rigidbody? attachedRigidbody => GetComponentInParent<Rigidbody>();

    internal abstract Shape Place();
}
