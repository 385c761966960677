namespace Google.Protobuf.Reflection;

/// <summary>The name of a gRPC service.</summary>
public sealed class ServiceDescriptor
{
    internal ServiceDescriptor(string scope, DescriptorFields fields)
    {
        Name = fields.Name;
        FullName = fields.FullNameIn(scope);
    }

    public string Name { get; }

    public string FullName { get; }
}
