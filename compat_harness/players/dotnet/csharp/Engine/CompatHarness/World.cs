using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace CompatHarness;

/// <summary>The objects that exist, and the loop that runs them.</summary>
internal static class World
{
    private static readonly List<MonoBehaviour> s_Scripts = [];
    private static readonly Queue<Object> s_Doomed = new();
    private static MonoBehaviour[]? s_Ordered;

    public static List<GameObject> Objects { get; } = [];

    private static MonoBehaviour[] Scripts => s_Ordered ??= InOrder(s_Scripts);

    public static void Add(Component component)
    {
        if (component is MonoBehaviour script)
        {
            s_Scripts.Add(script);
            s_Ordered = null;
        }

        Simulation.Add(component);
    }

    public static void Remove(Component component)
    {
        if (component is MonoBehaviour script)
        {
            s_Scripts.Remove(script);
            s_Ordered = null;
        }

        Simulation.Remove(component);
    }

    public static void DestroyAfterFrame(Object target) => s_Doomed.Enqueue(target);

    /// <summary>Wakes the scripts of a scene that has just been loaded.</summary>
    public static void Wake() => Refresh(s_Scripts);

    public static void Refresh(IEnumerable<MonoBehaviour> scripts)
    {
        foreach (var script in InOrder(scripts))
        {
            script.Refresh();
        }
    }

    public static void RunFrame()
    {
        StartNewScripts();
        Time.BeginFrame();
        while (Time.BeginFixedStep())
        {
            Tick(Message.FixedUpdate);
            Simulation.Step(Time.fixedDeltaTime);
            StartNewScripts();
        }

        Tick(Message.Update);
        Tick(Message.LateUpdate);
        while (s_Doomed.TryDequeue(out var target))
        {
            Object.DestroyImmediate(target);
        }
    }

    public static void ShutDown()
    {
        foreach (var script in Scripts)
        {
            script.Send(Message.OnApplicationQuit);
        }

        Application.RaiseQuitting();
        foreach (var script in Scripts)
        {
            script.enabled = false;
        }

        foreach (var script in Scripts)
        {
            Object.DestroyImmediate(script);
        }
    }

    private static void StartNewScripts()
    {
        foreach (var script in Scripts)
        {
            script.StartOnce();
        }
    }

    private static void Tick(Message message)
    {
        foreach (var script in Scripts)
        {
            script.Tick(message);
        }
    }

    private static MonoBehaviour[] InOrder(IEnumerable<MonoBehaviour> scripts) =>
        scripts.OrderBy(script => script.ExecutionOrder).ToArray();
}
