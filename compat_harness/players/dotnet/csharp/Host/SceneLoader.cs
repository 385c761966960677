using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.Json.Nodes;
using UnityEngine;
using UnityEngine.SceneManagement;
using Object = UnityEngine.Object;

namespace CompatHarness.Host;

/// <summary>
/// Builds the objects of a scene file, which lists each game object with its components, parents first.
/// Fields have the names and the text that Unity saves. No script wakes until all of them are filled.
/// </summary>
internal sealed class SceneLoader(Scripts scripts)
{
    private readonly Dictionary<string, Object> _objects = [];

    public void Load(string path)
    {
        var scene = JsonNode.Parse(File.ReadAllBytes(path))!;
        SceneManager.Active = new Scene { name = (string)scene["name"]! };

        var components = scene["objects"]!.AsArray().SelectMany(saved => Create(saved!)).ToList();
        var reader = new FieldReader(_objects);
        foreach (var (component, fields) in components)
        {
            Debug.LogFailureOf(() => Fill(component, fields, reader));
        }
    }

    private static void Fill(Component component, JsonObject fields, FieldReader reader)
    {
        if (component is MonoBehaviour script)
        {
            script.IsEnabled = (string?)fields["m_Enabled"] != "0";
            reader.Fill(script, fields);
            return;
        }

        // The engine's own components save a property `useGravity` as `m_UseGravity`.
        foreach (var property in component.GetType().GetProperties())
        {
            var key = $"m_{char.ToUpperInvariant(property.Name[0])}{property.Name[1..]}";
            if (property.CanWrite && property.PropertyType.IsValueType && fields[key] is { } saved)
            {
                property.SetValue(component, reader.Read(saved, property.PropertyType, null));
            }
        }
    }

    private List<(Component Component, JsonObject Fields)> Create(JsonNode saved)
    {
        var owner = new GameObject((string)saved["name"]!)
        {
            activeSelf = (bool)saved["active"]!,
            tag = (string)saved["tag"]!,
            layer = (int)saved["layer"]!,
        };
        _objects[(string)saved["id"]!] = owner;
        if ((string?)saved["parent"] is { } parent)
        {
            owner.transform.SetParent(((GameObject)_objects[parent]).transform, worldPositionStays: false);
        }

        var parts = saved["components"]!.AsArray().Where(part => !IsLeftOut(part!));
        return [.. parts.Select(part => (Attach(owner, part!), part!["fields"]!.AsObject()))];
    }

    private bool IsLeftOut(JsonNode part) => (bool)part["optional"]! && !scripts.Named((string)part["script"]!).Any();

    private Component Attach(GameObject owner, JsonNode saved)
    {
        var kind = (string)saved["kind"]!;
        var component = kind switch
        {
            "Transform" => owner.transform,
            "MonoBehaviour" => owner.Attach(scripts.Script((string)saved["script"]!)),
            _ => owner.Attach(EngineComponent(kind, owner)),
        };
        if (component is MonoBehaviour script && (int?)saved["order"] is { } order)
        {
            script.ExecutionOrder = order;
        }

        _objects[(string)saved["id"]!] = component;
        return component;
    }

    private static Type EngineComponent(string kind, GameObject owner) =>
        typeof(Component).Assembly.GetType($"UnityEngine.{kind}") ?? throw Gap.Reached(kind, owner.name);
}
