using System;
using System.Buffers.Binary;
using System.Numerics;
using System.Text;

namespace Google.Protobuf;

/// <summary>Writes the fields of a message into an array, and says how many bytes each will take.</summary>
public sealed class CodedOutputStream
{
    private readonly byte[] buffer;
    private int position;

    public CodedOutputStream(byte[] buffer)
    {
        this.buffer = buffer;
    }

    public int SpaceLeft => buffer.Length - position;

    // Each byte of a number carries seven of its bits.
    public static int ComputeUInt64Size(ulong value) => (BitOperations.Log2(value) / 7) + 1;

    public static int ComputeInt64Size(long value) => ComputeUInt64Size((ulong)value);

    public static int ComputeUInt32Size(uint value) => ComputeUInt64Size(value);

    public static int ComputeInt32Size(int value) => ComputeInt64Size(value);

    public static int ComputeEnumSize(int value) => ComputeInt64Size(value);

    public static int ComputeSInt32Size(int value) => ComputeSInt64Size(value);

    public static int ComputeSInt64Size(long value) => ComputeUInt64Size(ZigZag.Encode(value));

    public static int ComputeLengthSize(int length) => ComputeInt64Size(length);

    public static int ComputeStringSize(string value) => WithLength(Encoding.UTF8.GetByteCount(value));

    public static int ComputeBytesSize(ByteString value) => WithLength(value.Length);

    public static int ComputeMessageSize(IMessage value) => WithLength(value.CalculateSize());

    public void WriteUInt64(ulong value)
    {
        while (value >= 0x80)
        {
            Reserve(1)[0] = (byte)(value | 0x80);
            value >>= 7;
        }

        Reserve(1)[0] = (byte)value;
    }

    public void WriteInt64(long value) => WriteUInt64((ulong)value);

    public void WriteUInt32(uint value) => WriteUInt64(value);

    public void WriteInt32(int value) => WriteInt64(value);

    public void WriteEnum(int value) => WriteInt64(value);

    public void WriteBool(bool value) => WriteUInt64(value ? 1u : 0u);

    public void WriteSInt32(int value) => WriteSInt64(value);

    public void WriteSInt64(long value) => WriteUInt64(ZigZag.Encode(value));

    public void WriteFixed32(uint value) => BinaryPrimitives.WriteUInt32LittleEndian(Reserve(4), value);

    public void WriteFixed64(ulong value) => BinaryPrimitives.WriteUInt64LittleEndian(Reserve(8), value);

    public void WriteSFixed32(int value) => WriteFixed32((uint)value);

    public void WriteSFixed64(long value) => WriteFixed64((ulong)value);

    public void WriteFloat(float value) => BinaryPrimitives.WriteSingleLittleEndian(Reserve(4), value);

    public void WriteDouble(double value) => BinaryPrimitives.WriteDoubleLittleEndian(Reserve(8), value);

    public void WriteLength(int length) => WriteInt64(length);

    public void WriteString(string value)
    {
        var length = Encoding.UTF8.GetByteCount(value);
        WriteLength(length);
        Encoding.UTF8.GetBytes(value, Reserve(length));
    }

    public void WriteBytes(ByteString value)
    {
        WriteLength(value.Length);
        WriteRaw(value.Bytes);
    }

    public void WriteMessage(IMessage value)
    {
        WriteLength(value.CalculateSize());
        value.WriteTo(this);
    }

    public void WriteTag(uint tag) => WriteUInt32(tag);

    public void WriteRawTag(byte only) => Reserve(1)[0] = only;

    public void WriteRawTag(params byte[] bytes) => WriteRaw(bytes);

    /// <summary>Fails if a message wrote less than its own <c>CalculateSize</c> promised.</summary>
    public void CheckNoSpaceLeft()
    {
        if (SpaceLeft != 0)
        {
            throw new InvalidOperationException($"The message wrote {SpaceLeft} bytes fewer than its size.");
        }
    }

    internal static int WithLength(int length) => ComputeLengthSize(length) + length;

    internal void WriteRaw(ReadOnlySpan<byte> bytes) => bytes.CopyTo(Reserve(bytes.Length));

    private Span<byte> Reserve(int count)
    {
        if (count > SpaceLeft)
        {
            throw new InvalidOperationException("The message wrote more bytes than its size.");
        }

        position += count;
        return buffer.AsSpan(position - count, count);
    }
}
