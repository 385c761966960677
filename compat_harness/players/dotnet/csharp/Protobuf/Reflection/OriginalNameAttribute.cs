using System;

namespace Google.Protobuf.Reflection;

/// <summary>The name that an enum value has in its .proto file.</summary>
[AttributeUsage(AttributeTargets.Field)]
public sealed class OriginalNameAttribute : Attribute
{
    public OriginalNameAttribute(string name)
    {
        Name = name;
    }

    public string Name { get; }

    public bool PreferredAlias { get; set; } = true;
}
