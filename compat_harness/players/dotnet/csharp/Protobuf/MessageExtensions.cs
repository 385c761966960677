using System.IO;

namespace Google.Protobuf;

/// <summary>Turns whole messages into bytes, and back.</summary>
public static class MessageExtensions
{
    public static byte[] ToByteArray(this IMessage message)
    {
        var bytes = new byte[ProtoPreconditions.CheckNotNull(message, nameof(message)).CalculateSize()];
        var output = new CodedOutputStream(bytes);
        message.WriteTo(output);
        output.CheckNoSpaceLeft();
        return bytes;
    }

    public static ByteString ToByteString(this IMessage message) => new(message.ToByteArray());

    public static void WriteTo(this IMessage message, Stream output) => output.Write(message.ToByteArray());

    /// <summary>Writes the message after its length, as a demonstration file holds it.</summary>
    public static void WriteDelimitedTo(this IMessage message, Stream output)
    {
        var bytes = new byte[CodedOutputStream.ComputeMessageSize(message)];
        new CodedOutputStream(bytes).WriteMessage(message);
        output.Write(bytes);
    }

    public static void MergeFrom(this IMessage message, byte[] data) => message.MergeFrom(new CodedInputStream(data));

    public static void MergeFrom(this IMessage message, ByteString data) => message.MergeFrom(data.Bytes);
}
