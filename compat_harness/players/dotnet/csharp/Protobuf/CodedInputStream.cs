using System;
using System.Buffers.Binary;
using System.Text;

namespace Google.Protobuf;

/// <summary>Reads the fields of a message from an array.</summary>
public sealed class CodedInputStream
{
    private const int MaximumDepth = 64;

    private readonly byte[] buffer;
    private int position;
    private int limit;
    private int depth;

    public CodedInputStream(byte[] buffer)
    {
        this.buffer = ProtoPreconditions.CheckNotNull(buffer, nameof(buffer));
        limit = buffer.Length;
    }

    /// <summary>Whether the message, or the field that was entered last, is used up.</summary>
    public bool IsAtEnd => position == limit;

    internal uint LastTag { get; private set; }

    /// <summary>The next field's tag, or 0 at the end of the message.</summary>
    public uint ReadTag()
    {
        if (IsAtEnd)
        {
            return 0;
        }

        LastTag = ReadUInt32();
        if (Tag.FieldNumberOf(LastTag) == 0)
        {
            throw new InvalidProtocolBufferException("The message has a field with the number 0.");
        }

        return LastTag;
    }

    public ulong ReadUInt64()
    {
        ulong value = 0;
        for (var shift = 0; shift < 64; shift += 7)
        {
            var next = Take(1)[0];
            value |= (ulong)(next & 0x7F) << shift;
            if (next < 0x80)
            {
                return value;
            }
        }

        throw new InvalidProtocolBufferException("The message has a number that is longer than ten bytes.");
    }

    public long ReadInt64() => (long)ReadUInt64();

    public uint ReadUInt32() => (uint)ReadUInt64();

    public int ReadInt32() => (int)ReadUInt64();

    public int ReadEnum() => ReadInt32();

    public bool ReadBool() => ReadUInt64() != 0;

    public int ReadSInt32() => (int)ZigZag.Decode(ReadUInt32());

    public long ReadSInt64() => ZigZag.Decode(ReadUInt64());

    public uint ReadFixed32() => BinaryPrimitives.ReadUInt32LittleEndian(Take(4));

    public ulong ReadFixed64() => BinaryPrimitives.ReadUInt64LittleEndian(Take(8));

    public int ReadSFixed32() => (int)ReadFixed32();

    public long ReadSFixed64() => (long)ReadFixed64();

    public float ReadFloat() => BinaryPrimitives.ReadSingleLittleEndian(Take(4));

    public double ReadDouble() => BinaryPrimitives.ReadDoubleLittleEndian(Take(8));

    public string ReadString() => Encoding.UTF8.GetString(Take(ReadLength()));

    public ByteString ReadBytes() => new(Take(ReadLength()).ToArray());

    public void ReadMessage(IMessage message)
    {
        var outerLimit = EnterField();
        message.MergeFrom(this);
        LeaveField(outerLimit);
    }

    /// <summary>Reads a length, which must fit in what is left of the message.</summary>
    public int ReadLength()
    {
        var length = ReadUInt64();
        if (length > (ulong)(limit - position))
        {
            throw InvalidProtocolBufferException.Truncated();
        }

        return (int)length;
    }

    public void SkipLastField() => ReadRawValue();

    /// <summary>The value of the field whose tag was just read, exactly as it was sent.</summary>
    internal ReadOnlySpan<byte> ReadRawValue()
    {
        var start = position;
        switch (Tag.WireTypeOf(LastTag))
        {
            case WireType.Varint:
                ReadUInt64();
                break;
            case WireType.Fixed32:
                Take(4);
                break;
            case WireType.Fixed64:
                Take(8);
                break;
            case WireType.LengthDelimited:
                Take(ReadLength());
                break;
            case WireType.StartGroup:
                SkipGroup();
                break;
            default:
                throw new InvalidProtocolBufferException($"The message has the tag {LastTag}, which starts no field.");
        }

        return buffer.AsSpan(start, position - start);
    }

    /// <summary>Reads a length, and ends the input there until <see cref="LeaveField"/> is given the result.</summary>
    internal int EnterField()
    {
        Descend();
        var length = ReadLength();
        var outerLimit = limit;
        limit = position + length;
        return outerLimit;
    }

    internal void LeaveField(int outerLimit)
    {
        limit = outerLimit;
        depth--;
    }

    private void SkipGroup()
    {
        Descend();
        var endTag = LastTag - (uint)WireType.StartGroup + (uint)WireType.EndGroup;
        for (var tag = ReadTag(); tag != endTag; tag = ReadTag())
        {
            if (tag == 0)
            {
                throw InvalidProtocolBufferException.Truncated();
            }

            SkipLastField();
        }

        depth--;
    }

    private void Descend()
    {
        depth++;
        if (depth > MaximumDepth)
        {
            throw new InvalidProtocolBufferException($"The message is nested more than {MaximumDepth} deep.");
        }
    }

    private ReadOnlySpan<byte> Take(int count)
    {
        if (count > limit - position)
        {
            throw InvalidProtocolBufferException.Truncated();
        }

        position += count;
        return buffer.AsSpan(position - count, count);
    }
}
