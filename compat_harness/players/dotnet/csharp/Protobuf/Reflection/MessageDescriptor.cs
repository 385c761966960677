using System;
using System.Collections.Generic;
using System.Linq;

namespace Google.Protobuf.Reflection;

/// <summary>The name of a message, and those of the messages inside it.</summary>
public sealed class MessageDescriptor
{
    private const uint NestedMessagesField = 3;

    internal MessageDescriptor(string scope, DescriptorFields fields)
    {
        Name = fields.Name;
        FullName = fields.FullNameIn(scope);
        var nested = fields.Children(NestedMessagesField);
        NestedTypes = nested.Select(child => new MessageDescriptor(FullName, child)).ToList();
    }

    internal MessageDescriptor(string scope, string name)
    {
        Name = name;
        FullName = $"{scope}.{name}";
        NestedTypes = Array.Empty<MessageDescriptor>();
    }

    public string Name { get; }

    public string FullName { get; }

    public IList<MessageDescriptor> NestedTypes { get; }
}
