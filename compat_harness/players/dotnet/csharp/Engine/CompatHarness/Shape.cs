using UnityEngine;

namespace CompatHarness;

/// <summary>A collider in world space: a box, padded by a radius. A sphere is a box of no size.</summary>
internal readonly record struct Shape(Vector3 Center, Quaternion Rotation, Vector3 HalfSize, float Radius)
{
    /// <summary>Whether a sphere overlaps this shape, and which way and how far it must move to be free.</summary>
    public bool Touches(Shape sphere, out Vector3 normal, out float depth)
    {
        normal = Vector3.zero;
        depth = 0;
        var offset = sphere.Center - Center;
        var reach = Radius + sphere.Radius;
        if (offset.magnitude > HalfSize.magnitude + reach)
        {
            return false;
        }

        var local = Quaternion.Inverse(Rotation) * offset;
        var outside = local - Vector3.Max(-HalfSize, Vector3.Min(HalfSize, local));
        var distance = outside.magnitude;
        if (distance > 0)
        {
            normal = Rotation * (outside / distance);
            depth = reach - distance;
            return depth > 0;
        }

        var axis = NearestFace(local);
        normal[axis] = Mathf.Sign(local[axis]);
        normal = Rotation * normal;
        depth = reach + DistanceToFace(local, axis);
        return true;
    }

    private int NearestFace(Vector3 inside)
    {
        var nearest = 0;
        for (var axis = 1; axis < 3; axis++)
        {
            if (DistanceToFace(inside, axis) < DistanceToFace(inside, nearest))
            {
                nearest = axis;
            }
        }

        return nearest;
    }

    private float DistanceToFace(Vector3 inside, int axis) => HalfSize[axis] - Mathf.Abs(inside[axis]);
}
