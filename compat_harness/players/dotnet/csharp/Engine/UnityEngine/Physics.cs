using System.Collections.Generic;
using System.Linq;
using CompatHarness;

namespace UnityEngine;

/// <summary>
/// Gravity, and queries that find spheres. The solver's settings are kept for scripts that read them back.
/// </summary>
public static class Physics
{
    public const int DefaultRaycastLayers = -5;

    public static Vector3 gravity { get; set; } = new(0, -9.81f, 0);

    public static int defaultSolverIterations { get; set; } = 6;

    public static int defaultSolverVelocityIterations { get; set; } = 1;

    public static bool reuseCollisionCallbacks { get; set; }

    public static bool Raycast(
        Vector3 origin,
        Vector3 direction,
        out RaycastHit hitInfo,
        float maxDistance = Mathf.Infinity,
        int layerMask = DefaultRaycastLayers) => SphereCast(origin, 0, direction, out hitInfo, maxDistance, layerMask);

    /// <summary>As in Unity, a collider that the cast starts in is not hit.</summary>
    public static bool SphereCast(
        Vector3 origin,
        float radius,
        Vector3 direction,
        out RaycastHit hitInfo,
        float maxDistance = Mathf.Infinity,
        int layerMask = DefaultRaycastLayers)
    {
        var hits = Spheres(layerMask)
            .Select(each => new RaycastHit { collider = each, distance = DistanceTo(each.Place()) })
            .Where(hit => hit.distance > 0 && hit.distance <= maxDistance);
        hitInfo = hits.OrderBy(hit => hit.distance).FirstOrDefault();
        return hitInfo.collider is not null;

        // NaN for a sphere that the line passes by.
        float DistanceTo(Shape sphere)
        {
            var (offset, reach) = (sphere.Center - origin, sphere.Radius + radius);
            var aside = Vector3.ProjectOnPlane(offset, direction);
            return Vector3.Dot(offset, direction.normalized) - Mathf.Sqrt((reach * reach) - aside.sqrMagnitude);
        }
    }

    public static int OverlapBoxNonAlloc(
        Vector3 center, Vector3 halfExtents, Collider[] results, Quaternion orientation, int mask = ~0)
    {
        var box = new Shape(center, orientation, halfExtents, 0);
        Collider[] found =
            [.. Spheres(mask).Where(each => box.Touches(each.Place(), out _, out _)).Take(results.Length)];
        found.CopyTo(results, 0);
        return found.Length;
    }

    private static IEnumerable<Collider> Spheres(int layerMask) => Simulation.Solids
        .Where(collider => (layerMask & (1 << collider.gameObject.layer)) != 0)
        .Select(collider => collider as SphereCollider ?? throw Gap.Reached("queries that find boxes", collider.name));
}
