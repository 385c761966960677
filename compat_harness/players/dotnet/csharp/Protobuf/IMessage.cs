using Google.Protobuf.Reflection;

namespace Google.Protobuf;

/// <summary>What every generated message class can do.</summary>
public interface IMessage
{
    MessageDescriptor Descriptor { get; }

    void MergeFrom(CodedInputStream input);

    void WriteTo(CodedOutputStream output);

    int CalculateSize();
}
