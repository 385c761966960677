using CompatHarness;

namespace UnityEngine;

public class Rigidbody : Component
{
    private Vector3 _acceleration;

    public Vector3 velocity { get; set; }

    public Vector3 linearVelocity
    {
        get => velocity;
        set => velocity = value;
    }

    public Vector3 angularVelocity { get; set; }

    public float maxAngularVelocity { get; set; } = 7;

    public float mass { get; set; } = 1;

    public float drag { get; set; }

    public float angularDrag { get; set; } = 0.05f;

    public bool useGravity { get; set; } = true;

    public bool isKinematic { get; set; }

    public Vector3 position
    {
        get => transform.position;
        set => transform.position = value;
    }

    public Quaternion rotation
    {
        get => transform.rotation;
        set => transform.rotation = value;
    }

    public void AddForce(Vector3 force, ForceMode mode = ForceMode.Force)
    {
        var change = mode is ForceMode.Force or ForceMode.Impulse ? force / mass : force;
        if (mode is ForceMode.Force or ForceMode.Acceleration)
        {
            _acceleration += change;
        }
        else
        {
            velocity += change;
        }
    }

    /// <summary>Its collider, if it has one. Only a ball can move.</summary>
    internal SphereCollider? Ball()
    {
        return GetComponentsInChildren<Collider>() switch
        {
            [] => null,
            [SphereCollider ball] => ball,
            _ => throw Gap.Reached("physics for a moving body that is not a ball", name),
        };
    }

    internal void Move(float seconds)
    {
        var pull = useGravity ? Physics.gravity : Vector3.zero;
        velocity = (velocity + ((pull + _acceleration) * seconds)) * Mathf.Clamp01(1 - (drag * seconds));
        _acceleration = Vector3.zero;
        position += velocity * seconds;

        var spin = angularVelocity * Mathf.Clamp01(1 - (angularDrag * seconds));
        angularVelocity = Vector3.ClampMagnitude(spin, maxAngularVelocity);
        var degrees = angularVelocity.magnitude * seconds * Mathf.Rad2Deg;
        rotation = Quaternion.AngleAxis(degrees, angularVelocity) * rotation;
    }
}
