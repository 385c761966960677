using System;
using CompatHarness;

namespace UnityEngine;

public class Component : Object
{
    // Null only for a component that was made with `new`, as in Unity.
    public GameObject gameObject { get; internal set; } = null!;

    public Transform transform => gameObject.transform;

    public override string name
    {
        get => gameObject.name;
        set => gameObject.name = value;
    }

    public string tag
    {
        get => gameObject.tag;
        set => gameObject.tag = value;
    }

    public bool CompareTag(string tag) => gameObject.CompareTag(tag);

    public Component? GetComponent(Type type) => gameObject.GetComponent(type);

    public T? GetComponent<T>() => gameObject.GetComponent<T>();

    public bool TryGetComponent<T>(out T? component) => gameObject.TryGetComponent(out component);

    public T[] GetComponents<T>() => gameObject.GetComponents<T>();

    public T? GetComponentInChildren<T>(bool includeInactive = false) =>
        gameObject.GetComponentInChildren<T>(includeInactive);

    public T[] GetComponentsInChildren<T>(bool includeInactive = false) =>
        gameObject.GetComponentsInChildren<T>(includeInactive);

    public T? GetComponentInParent<T>() => gameObject.GetComponentInParent<T>();

    internal override void TearDown()
    {
        gameObject.Components.Remove(this);
        World.Remove(this);
    }
}
