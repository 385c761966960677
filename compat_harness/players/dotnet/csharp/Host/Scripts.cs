using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using UnityEngine;

namespace CompatHarness.Host;

/// <summary>The types of the package, of the project and of our own agents.</summary>
internal sealed class Scripts
{
    private const BindingFlags Static = BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;

    private readonly Type[] _types;
    private readonly ILookup<string, Type> _byName;

    public Scripts(string folder)
    {
        var engine = typeof(MonoBehaviour).Assembly.GetName().Name;
        _types = Directory.GetFiles(folder, "*.dll")
            .Order()
            .Select(Assembly.LoadFrom)
            .Where(assembly => assembly != typeof(Scripts).Assembly)
            .Where(assembly => assembly.GetReferencedAssemblies().Any(reference => reference.Name == engine))
            .SelectMany(TypesOf)
            .ToArray();
        _byName = _types.Where(type => !type.IsNested).ToLookup(type => type.Name);
    }

    public IEnumerable<Type> All => _types;

    public IEnumerable<Type> Named(string name) => _byName[name];

    /// <summary>The class that Unity would take for the script file of this name.</summary>
    public Type Script(string name)
    {
        var found = Named(name).Where(type => type.IsSubclassOf(typeof(MonoBehaviour)) && !type.IsAbstract).ToArray();
        return found switch
        {
            [var only] => only,
            [] => throw Gap.Reached($"a script called {name}", "the scene"),
            _ => throw Gap.Reached($"a way to choose among the scripts called {name}", "the scene"),
        };
    }

    /// <summary>Runs the methods that are marked to run while a player starts.</summary>
    public void Initialize(Func<RuntimeInitializeLoadType, bool> isDue)
    {
        var due =
            from method in _types.SelectMany(type => type.GetMethods(Static))
            let mark = method.GetCustomAttribute<RuntimeInitializeOnLoadMethodAttribute>()
            where mark is not null && isDue(mark.loadType)
            orderby mark.loadType
            select method;
        foreach (var method in due)
        {
            Debug.LogFailureOf(method.CreateDelegate<Action>());
        }
    }

    /// <summary>A plugin that was built for Unity may hold types that need more of the engine than we have.</summary>
    private static IEnumerable<Type> TypesOf(Assembly assembly)
    {
        try
        {
            return assembly.GetTypes();
        }
        catch (ReflectionTypeLoadException error)
        {
            return error.Types.OfType<Type>();
        }
    }
}
