using System.Collections.Generic;
using System.Linq;

namespace Google.Protobuf.Reflection;

/// <summary>The names of what one .proto file declares.</summary>
public sealed class FileDescriptor
{
    private const uint PackageField = 2;
    private const uint MessagesField = 4;
    private const uint ServicesField = 6;

    private FileDescriptor(DescriptorFields fields)
    {
        Name = fields.Name;
        Package = fields.Text(PackageField);
        MessageTypes = fields.Children(MessagesField).Select(child => new MessageDescriptor(Package, child)).ToList();
        Services = fields.Children(ServicesField).Select(child => new ServiceDescriptor(Package, child)).ToList();
    }

    public string Name { get; }

    public string Package { get; }

    public IList<MessageDescriptor> MessageTypes { get; }

    public IList<ServiceDescriptor> Services { get; }

    public static FileDescriptor FromGeneratedCode(
        byte[] data, FileDescriptor[]? imports, GeneratedClrTypeInfo? types) => new(new DescriptorFields(data));
}
