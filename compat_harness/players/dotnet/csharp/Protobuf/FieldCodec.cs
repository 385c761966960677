using System;

namespace Google.Protobuf;

/// <summary>Makes the codec for each type of field.</summary>
public static class FieldCodec
{
    public static FieldCodec<bool> ForBool(uint tag) =>
        Number(tag, input => input.ReadBool(), (output, value) => output.WriteBool(value), _ => 1);

    public static FieldCodec<float> ForFloat(uint tag) =>
        Number(tag, input => input.ReadFloat(), (output, value) => output.WriteFloat(value), _ => 4);

    public static FieldCodec<double> ForDouble(uint tag) =>
        Number(tag, input => input.ReadDouble(), (output, value) => output.WriteDouble(value), _ => 8);

    public static FieldCodec<uint> ForFixed32(uint tag) =>
        Number(tag, input => input.ReadFixed32(), (output, value) => output.WriteFixed32(value), _ => 4);

    public static FieldCodec<ulong> ForFixed64(uint tag) =>
        Number(tag, input => input.ReadFixed64(), (output, value) => output.WriteFixed64(value), _ => 8);

    public static FieldCodec<int> ForSFixed32(uint tag) =>
        Number(tag, input => input.ReadSFixed32(), (output, value) => output.WriteSFixed32(value), _ => 4);

    public static FieldCodec<long> ForSFixed64(uint tag) =>
        Number(tag, input => input.ReadSFixed64(), (output, value) => output.WriteSFixed64(value), _ => 8);

    public static FieldCodec<int> ForInt32(uint tag) => Number(
        tag,
        input => input.ReadInt32(),
        (output, value) => output.WriteInt32(value),
        CodedOutputStream.ComputeInt32Size);

    public static FieldCodec<long> ForInt64(uint tag) => Number(
        tag,
        input => input.ReadInt64(),
        (output, value) => output.WriteInt64(value),
        CodedOutputStream.ComputeInt64Size);

    public static FieldCodec<uint> ForUInt32(uint tag) => Number(
        tag,
        input => input.ReadUInt32(),
        (output, value) => output.WriteUInt32(value),
        CodedOutputStream.ComputeUInt32Size);

    public static FieldCodec<ulong> ForUInt64(uint tag) => Number(
        tag,
        input => input.ReadUInt64(),
        (output, value) => output.WriteUInt64(value),
        CodedOutputStream.ComputeUInt64Size);

    public static FieldCodec<int> ForSInt32(uint tag) => Number(
        tag,
        input => input.ReadSInt32(),
        (output, value) => output.WriteSInt32(value),
        CodedOutputStream.ComputeSInt32Size);

    public static FieldCodec<long> ForSInt64(uint tag) => Number(
        tag,
        input => input.ReadSInt64(),
        (output, value) => output.WriteSInt64(value),
        CodedOutputStream.ComputeSInt64Size);

    public static FieldCodec<T> ForEnum<T>(uint tag, Func<T, int> toNumber, Func<int, T> fromNumber) => Number(
        tag,
        input => fromNumber(input.ReadEnum()),
        (output, value) => output.WriteEnum(toNumber(value)),
        value => CodedOutputStream.ComputeEnumSize(toNumber(value)));

    public static FieldCodec<string> ForString(uint tag) => new(
        tag,
        input => input.ReadString(),
        (output, value) => output.WriteString(value),
        CodedOutputStream.ComputeStringSize,
        () => "");

    public static FieldCodec<ByteString> ForBytes(uint tag) => new(
        tag,
        input => input.ReadBytes(),
        (output, value) => output.WriteBytes(value),
        CodedOutputStream.ComputeBytesSize,
        () => ByteString.Empty);

    public static FieldCodec<T> ForMessage<T>(uint tag, MessageParser<T> parser)
        where T : IMessage<T>
    {
        T Read(CodedInputStream input)
        {
            var message = parser.CreateEmpty();
            input.ReadMessage(message);
            return message;
        }

        return new(
            tag,
            Read,
            (output, value) => output.WriteMessage(value),
            value => CodedOutputStream.ComputeMessageSize(value),
            parser.CreateEmpty);
    }

    private static FieldCodec<T> Number<T>(
        uint tag, Func<CodedInputStream, T> read, Action<CodedOutputStream, T> write, Func<T, int> size) =>
        new(tag, read, write, size, () => default!);
}
