using System;

namespace UnityEngine;

[AttributeUsage(AttributeTargets.Class, AllowMultiple = true)]
public sealed class RequireComponent(params Type[] types) : Attribute
{
    internal Type[] Types { get; } = types;
}
