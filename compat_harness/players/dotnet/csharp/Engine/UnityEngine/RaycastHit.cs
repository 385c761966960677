namespace UnityEngine;

public struct RaycastHit
{
    public Collider? collider { get; internal set; }

    public float distance { get; set; }
}
