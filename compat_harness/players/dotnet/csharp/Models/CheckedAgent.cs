using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine;

namespace CompatHarness.Models;

/// <summary>An agent of the loaded scene, with its own sensors and its BehaviorParameters.</summary>
internal sealed class CheckedAgent(MonoBehaviour agent, MonoBehaviour parameters)
{
    public string? Behavior => Members.Read(parameters, "BehaviorName") as string;

    public static IEnumerable<CheckedAgent> InScene() =>
        from scripts in World.Objects.Select(owner => owner.GetComponents<MonoBehaviour>())
        from agent in scripts.Where(script => script.isActiveAndEnabled && IsA(script, "Agent"))
        from parameters in scripts.Where(script => IsA(script, "BehaviorParameters"))
        select new CheckedAgent(agent, parameters);

    /// <summary>What the Inspector would pass to this parameter of the model check. Null if we cannot tell.</summary>
    public object? ValueFor(ParameterInfo parameter)
    {
        if (parameter.ParameterType.GetElementType() is not { } element)
        {
            return Members.Read(parameters, parameter.Name!);
        }

        var items = element.Name switch
        {
            "ISensor" => (Members.Read(agent, "sensors") as IEnumerable)?.Cast<object>(),
            "SensorComponent" => Components(element, "UseChildSensors"),
            "ActuatorComponent" => Components(element, "UseChildActuators"),
            _ => null,
        };
        return items is null ? null : ArrayOf(element, [.. items]);
    }

    private static bool IsA(MonoBehaviour script, string name)
    {
        var type = script.GetType();
        while (type is not null && type.Name != name)
        {
            type = type.BaseType;
        }

        return type is not null;
    }

    private static Array ArrayOf(Type element, object[] items)
    {
        var array = Array.CreateInstance(element, items.Length);
        items.CopyTo(array, 0);
        return array;
    }

    private IEnumerable<object> Components(Type type, string childrenFlag)
    {
        var withChildren = Members.Read(parameters, childrenFlag) is true;
        var components = withChildren ? agent.GetComponentsInChildren<Component>() : agent.GetComponents<Component>();
        return components.Where(type.IsInstanceOfType);
    }
}
