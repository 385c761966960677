using System;

namespace UnityEngine.Serialization;

[AttributeUsage(AttributeTargets.Field, AllowMultiple = true)]
public class FormerlySerializedAsAttribute(string oldName) : Attribute
{
    public string oldName { get; } = oldName;
}
