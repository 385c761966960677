using System;

namespace Google.Protobuf;

/// <summary>How to read and write the items of one repeated field, or the keys or values of one map.</summary>
public sealed class FieldCodec<T>
{
    internal FieldCodec(
        uint tag,
        Func<CodedInputStream, T> read,
        Action<CodedOutputStream, T> write,
        Func<T, int> size,
        Func<T> createDefault)
    {
        FieldTag = tag;
        TagSize = CodedOutputStream.ComputeUInt32Size(tag);
        Read = read;
        Write = write;
        Size = size;
        CreateDefault = createDefault;
    }

    internal uint FieldTag { get; }

    internal int TagSize { get; }

    internal Func<CodedInputStream, T> Read { get; }

    internal Action<CodedOutputStream, T> Write { get; }

    internal Func<T, int> Size { get; }

    internal Func<T> CreateDefault { get; }

    /// <summary>Whether a field with this tag holds many numbers under one length.</summary>
    internal static bool IsPacked(uint tag) => typeof(T).IsValueType && Tag.WireTypeOf(tag) == WireType.LengthDelimited;

    internal void WriteWithTag(CodedOutputStream output, T value)
    {
        output.WriteTag(FieldTag);
        Write(output, value);
    }

    internal int SizeWithTag(T value) => TagSize + Size(value);
}
