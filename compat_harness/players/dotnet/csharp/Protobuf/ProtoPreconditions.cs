using System;

namespace Google.Protobuf;

/// <summary>The null check in generated setters.</summary>
public static class ProtoPreconditions
{
    public static T CheckNotNull<T>(T? value, string name) => value ?? throw new ArgumentNullException(name);
}
