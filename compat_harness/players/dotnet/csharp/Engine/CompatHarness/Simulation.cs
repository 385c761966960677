using System.Collections.Generic;
using UnityEngine;

namespace CompatHarness;

/// <summary>Physics for balls: they fall, land on boxes and spheres that stand still, and roll.</summary>
internal static class Simulation
{
    // Unity's default material. It does not bounce.
    private const float Friction = 0.6f;

    // A solid ball's moment of inertia is 2/5 m r², so an impulse of 2/7 of its slip makes it roll.
    private const float Inertia = 2f / 5f;
    private const float ShareOfSlip = 2f / 7f;

    private static readonly List<Rigidbody> s_Bodies = [];
    private static readonly List<Collider> s_Colliders = [];

    public static List<Collider> Solids =>
        s_Colliders.FindAll(collider => collider.enabled && collider.gameObject.activeInHierarchy);

    public static void Add(Component component)
    {
        if (component is Rigidbody body)
        {
            s_Bodies.Add(body);
        }
        else if (component is Collider collider)
        {
            s_Colliders.Add(collider);
        }
    }

    public static void Remove(Component component)
    {
        s_Bodies.RemoveAll(body => ReferenceEquals(body, component));
        s_Colliders.RemoveAll(collider => ReferenceEquals(collider, component));
    }

    public static void Step(float seconds)
    {
        if (s_Bodies.Count == 0)
        {
            return;
        }

        var solids = Solids;
        var shapes = solids.ConvertAll(collider => collider.Place());
        foreach (var body in s_Bodies)
        {
            if (!body.isKinematic && body.gameObject.activeInHierarchy)
            {
                body.Move(seconds);
                Collide(body, solids, shapes);
            }
        }
    }

    private static void Collide(Rigidbody body, List<Collider> solids, List<Shape> shapes)
    {
        if (body.Ball() is not { enabled: true } ball)
        {
            return;
        }

        var sphere = ball.Place();
        for (var index = 0; index < solids.Count; index++)
        {
            if (solids[index] == ball || !shapes[index].Touches(sphere, out var normal, out var depth))
            {
                continue;
            }

            // Two moving balls each take half of the overlap, one after the other.
            var isMoving = solids[index].attachedRigidbody is { isKinematic: false };
            body.position += normal * (isMoving ? depth / 2 : depth);
            Land(body, normal, sphere.Radius);
        }
    }

    private static void Land(Rigidbody body, Vector3 normal, float radius)
    {
        var impact = Mathf.Max(0, -Vector3.Dot(body.velocity, normal));
        body.velocity += normal * impact;

        var toContact = -normal * radius;
        var slip = Vector3.ProjectOnPlane(body.velocity + Vector3.Cross(body.angularVelocity, toContact), normal);
        var grip = -Vector3.ClampMagnitude(slip * ShareOfSlip, Friction * impact);
        body.velocity += grip;
        body.angularVelocity += Vector3.Cross(toContact, grip) / (Inertia * radius * radius);
    }
}
