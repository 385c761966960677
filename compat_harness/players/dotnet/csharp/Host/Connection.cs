using System;
using System.Linq;
using System.Reflection;
using UnityEngine;

namespace CompatHarness.Host;

/// <summary>Asks the package's Academy whether it has a trainer.</summary>
internal sealed class Connection(Scripts scripts)
{
    // An Academy is made when something first asks for it, which may be a script's first update.
    private const int FramesToMakeAnAcademy = 10;
    private const BindingFlags Any =
        BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static | BindingFlags.Instance;

    private readonly PropertyInfo? _isOn = scripts.Named("Academy")
        .Select(type => type.GetProperty("IsCommunicatorOn", Any))
        .FirstOrDefault(property => property is not null);

    /// <summary>Whether the package has given up on a trainer, or never dialled one.</summary>
    public bool IsGivenUp()
    {
        if (_isOn is null)
        {
            return false;
        }

        if (FindAcademy(_isOn.DeclaringType!) is { } academy)
        {
            return _isOn.GetValue(academy) is false;
        }

        return Time.frameCount >= FramesToMakeAnAcademy;
    }

    private static object? FindAcademy(Type type)
    {
        // Before 0.14 it is a component of the scene.
        if (type.IsSubclassOf(typeof(Component)))
        {
            return World.Objects.Select(owner => owner.GetComponent(type)).FirstOrDefault(found => found is not null);
        }

        // Reading Instance would make one.
        var exists = type.GetProperty("IsInitialized", Any)?.GetValue(null) is not false;
        return exists ? type.GetProperty("Instance", Any)?.GetValue(null) : null;
    }
}
