using System;

namespace Google.Protobuf.Reflection;

/// <summary>Ties a descriptor to its generated class. No field is read by reflection, so it keeps nothing.</summary>
public sealed class GeneratedClrTypeInfo
{
    public GeneratedClrTypeInfo(Type[]? enums, GeneratedClrTypeInfo?[]? messages)
    {
    }

    public GeneratedClrTypeInfo(
        Type? type,
        object? parser,
        string[]? properties,
        string[]? oneofs,
        Type[]? nestedEnums,
        GeneratedClrTypeInfo?[]? nestedMessages)
    {
    }
}
