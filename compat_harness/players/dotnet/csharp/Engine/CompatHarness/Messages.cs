using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine;

namespace CompatHarness;

/// <summary>Finds the methods with which a script answers each <see cref="Message"/>.</summary>
internal static class Messages
{
    private const BindingFlags Declared =
        BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

    // Unity would send these, and a script that waits for them would behave differently here.
    private static readonly string[] s_NeverSent =
    [
        "OnCollisionEnter", "OnCollisionStay", "OnCollisionExit", "OnTriggerEnter", "OnTriggerStay", "OnTriggerExit",
    ];

    private static readonly Dictionary<Type, MethodInfo?[]> s_Known = [];

    /// <summary>The script's handler for each message, in the order of the enum.</summary>
    public static Action?[] Bind(MonoBehaviour script)
    {
        var type = script.GetType();
        if (!s_Known.TryGetValue(type, out var methods))
        {
            methods = Find(type);
            s_Known[type] = methods;
        }

        return Array.ConvertAll(methods, method => method?.CreateDelegate<Action>(script));
    }

    private static MethodInfo?[] Find(Type type)
    {
        // Private methods are not inherited, so each class is asked in turn. The most derived one wins.
        var methods = new List<MethodInfo>();
        for (var owner = type; owner != typeof(MonoBehaviour); owner = owner.BaseType!)
        {
            methods.AddRange(owner.GetMethods(Declared));
        }

        if (methods.Find(method => s_NeverSent.Contains(method.Name)) is { } unsent)
        {
            throw Gap.Reached($"the {unsent.Name} message", type.Name);
        }

        var handlers = Array.ConvertAll(
            Enum.GetNames<Message>(),
            name => methods.Find(method => method.Name == name && method.GetParameters().Length == 0));
        if (Array.Find(handlers, method => method is not null && method.ReturnType != typeof(void)) is { } coroutine)
        {
            throw Gap.Reached("coroutines", $"{type.Name}.{coroutine.Name}");
        }

        return handlers;
    }
}
