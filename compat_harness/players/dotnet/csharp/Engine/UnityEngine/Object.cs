using System.Linq;
using CompatHarness;

namespace UnityEngine;

/// <summary>The base of everything that the engine owns. Once destroyed, it equals null.</summary>
public class Object
{
    private static int s_LastId;
    private readonly int _id = ++s_LastId;

    public virtual string name { get; set; } = "";

    public HideFlags hideFlags { get; set; }

    internal bool IsDestroyed { get; private set; }

    public static implicit operator bool(Object? target) => target is { IsDestroyed: false };

    public static bool operator ==(Object? left, Object? right) => left ? ReferenceEquals(left, right) : !right;

    public static bool operator !=(Object? left, Object? right) => !(left == right);

    public static void Destroy(Object? target)
    {
        if (target is not null)
        {
            World.DestroyAfterFrame(target);
        }
    }

    public static void DestroyImmediate(Object? target)
    {
        if (target is { IsDestroyed: false })
        {
            target.TearDown();
            target.IsDestroyed = true;
        }
    }

    /// <summary>Only one scene is ever loaded, so every object stays.</summary>
    public static void DontDestroyOnLoad(Object target)
    {
    }

    public static T[] FindObjectsOfType<T>()
        where T : Object
    {
        return World.Objects
            .Where(owner => owner.activeInHierarchy)
            .SelectMany(owner => owner.Components.Prepend<Object>(owner))
            .OfType<T>()
            .ToArray();
    }

    public static T? FindObjectOfType<T>()
        where T : Object => FindObjectsOfType<T>().FirstOrDefault();

    public static T? FindFirstObjectByType<T>()
        where T : Object => FindObjectOfType<T>();

    public static T? FindAnyObjectByType<T>()
        where T : Object => FindObjectOfType<T>();

    public int GetInstanceID() => _id;

    public override bool Equals(object? other) => other is null or Object && this == (Object?)other;

    public override int GetHashCode() => _id;

    public override string ToString() => $"{name} ({GetType().FullName})";

    internal virtual void TearDown()
    {
    }
}
