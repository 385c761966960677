using System.IO;

namespace Google.Protobuf;

/// <summary>The bytes are not a protobuf message.</summary>
public sealed class InvalidProtocolBufferException : IOException
{
    internal InvalidProtocolBufferException(string message)
        : base(message)
    {
    }

    internal static InvalidProtocolBufferException Truncated() => new("The message ends in the middle of a field.");
}
