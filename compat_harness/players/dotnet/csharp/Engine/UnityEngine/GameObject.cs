using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using CompatHarness;

namespace UnityEngine;

public sealed class GameObject : Object
{
    public GameObject()
        : this("New Game Object")
    {
    }

    public GameObject(string name)
    {
        this.name = name;
        transform = (Transform)Attach(typeof(Transform));
        World.Objects.Add(this);
    }

    public Transform transform { get; }

    public GameObject gameObject => this;

    public string tag { get; set; } = "Untagged";

    public int layer { get; set; }

    public bool activeSelf { get; internal set; } = true;

    public bool activeInHierarchy => activeSelf && (transform.parent?.gameObject.activeInHierarchy ?? true);

    internal List<Component> Components { get; } = [];

    public static GameObject? Find(string name)
    {
        if (name.Contains('/'))
        {
            throw Gap.Reached("GameObject.Find with a path", $"the search for {name}");
        }

        return World.Objects.Find(candidate => candidate.activeInHierarchy && candidate.name == name);
    }

    public static GameObject[] FindGameObjectsWithTag(string tag) =>
        World.Objects.Where(candidate => candidate.activeInHierarchy && candidate.tag == tag).ToArray();

    public bool CompareTag(string tag) => this.tag == tag;

    public void SetActive(bool value)
    {
        activeSelf = value;
        World.Refresh(GetComponentsInChildren<MonoBehaviour>(includeInactive: true));
    }

    public T AddComponent<T>()
        where T : Component => (T)AddComponent(typeof(T));

    public Component AddComponent(Type type)
    {
        var required = type.GetCustomAttributes<RequireComponent>().SelectMany(attribute => attribute.Types);
        foreach (var missing in required.Where(other => GetComponent(other) is null))
        {
            AddComponent(missing);
        }

        var component = Attach(type);
        (component as MonoBehaviour)?.Refresh();
        return component;
    }

    public Component? GetComponent(Type type) => Components.Find(type.IsInstanceOfType);

    public T? GetComponent<T>() => Components.OfType<T>().FirstOrDefault();

    public bool TryGetComponent<T>(out T? component)
    {
        component = GetComponent<T>();
        return component is not null;
    }

    public T[] GetComponents<T>() => Components.OfType<T>().ToArray();

    public T? GetComponentInChildren<T>(bool includeInactive = false) =>
        GetComponentsInChildren<T>(includeInactive).FirstOrDefault();

    public T[] GetComponentsInChildren<T>(bool includeInactive = false)
    {
        var below = transform.Children
            .Where(child => includeInactive || child.gameObject.activeInHierarchy)
            .SelectMany(child => child.gameObject.GetComponentsInChildren<T>(includeInactive));
        return [.. GetComponents<T>(), .. below];
    }

    public T? GetComponentInParent<T>()
    {
        if (TryGetComponent<T>(out var own) || transform.parent is null)
        {
            return own;
        }

        return transform.parent.gameObject.GetComponentInParent<T>();
    }

    /// <summary>Adds a component without waking it, so that its fields can be filled first.</summary>
    internal Component Attach(Type type)
    {
        var component = (Component)Activator.CreateInstance(type, nonPublic: true)!;
        component.gameObject = this;
        Components.Add(component);
        World.Add(component);
        return component;
    }

    internal override void TearDown()
    {
        SetActive(false);
        foreach (var child in transform.Children.ToArray())
        {
            DestroyImmediate(child.gameObject);
        }

        foreach (var component in Enumerable.Reverse(Components).ToArray())
        {
            DestroyImmediate(component);
        }

        transform.SetParent(null, worldPositionStays: false);
        World.Objects.Remove(this);
    }
}
