using System;
using System.IO;

namespace Google.Protobuf;

/// <summary>Makes messages of one class from bytes.</summary>
public sealed class MessageParser<T>
    where T : IMessage<T>
{
    public MessageParser(Func<T> createEmpty)
    {
        CreateEmpty = createEmpty;
    }

    internal Func<T> CreateEmpty { get; }

    public T ParseFrom(CodedInputStream input)
    {
        var message = CreateEmpty();
        message.MergeFrom(input);
        return message;
    }

    public T ParseFrom(byte[] data) => ParseFrom(new CodedInputStream(data));

    public T ParseFrom(ByteString data) => ParseFrom(data.Bytes);

    public T ParseFrom(Stream input) => ParseFrom(ByteString.FromStream(input));

    /// <summary>Reads a length and one message of that length, and leaves the stream just after it.</summary>
    public T ParseDelimitedFrom(Stream input)
    {
        using var reader = new BinaryReader(input, System.Text.Encoding.UTF8, leaveOpen: true);
        try
        {
            var length = reader.Read7BitEncodedInt();
            var data = reader.ReadBytes(length);
            return data.Length == length ? ParseFrom(data) : throw InvalidProtocolBufferException.Truncated();
        }
        catch (Exception error) when (error is EndOfStreamException or FormatException or ArgumentOutOfRangeException)
        {
            throw new InvalidProtocolBufferException("The stream does not go on with the length of a message.");
        }
    }
}
