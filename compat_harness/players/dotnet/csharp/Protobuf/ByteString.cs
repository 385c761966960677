using System;
using System.Collections;
using System.Collections.Generic;
using System.IO;
using System.Text;

namespace Google.Protobuf;

/// <summary>Bytes that cannot change: the value of a <c>bytes</c> field.</summary>
public sealed class ByteString : IEnumerable<byte>, IEquatable<ByteString>
{
    /// <summary>Takes the array without copying it, so the caller must not use it again.</summary>
    internal ByteString(byte[] bytes)
    {
        Bytes = bytes;
    }

    public static ByteString Empty { get; } = new(Array.Empty<byte>());

    public int Length => Bytes.Length;

    public bool IsEmpty => Bytes.Length == 0;

    internal byte[] Bytes { get; }

    public byte this[int index] => Bytes[index];

    public static bool operator ==(ByteString? left, ByteString? right) => Equals(left, right);

    public static bool operator !=(ByteString? left, ByteString? right) => !Equals(left, right);

    public static ByteString CopyFrom(params byte[] bytes) => new((byte[])bytes.Clone());

    public static ByteString CopyFrom(byte[] bytes, int offset, int count) =>
        new(bytes.AsSpan(offset, count).ToArray());

    public static ByteString CopyFrom(string text, Encoding encoding) => new(encoding.GetBytes(text));

    public static ByteString CopyFromUtf8(string text) => CopyFrom(text, Encoding.UTF8);

    public static ByteString FromBase64(string text) => new(Convert.FromBase64String(text));

    public static ByteString FromStream(Stream stream)
    {
        using var copy = new MemoryStream();
        stream.CopyTo(copy);
        return new ByteString(copy.ToArray());
    }

    public byte[] ToByteArray() => (byte[])Bytes.Clone();

    public string ToBase64() => Convert.ToBase64String(Bytes);

    public string ToString(Encoding encoding) => encoding.GetString(Bytes);

    public string ToStringUtf8() => ToString(Encoding.UTF8);

    public void CopyTo(byte[] array, int position) => Bytes.CopyTo(array, position);

    public void WriteTo(Stream stream) => stream.Write(Bytes);

    public IEnumerator<byte> GetEnumerator() => ((IEnumerable<byte>)Bytes).GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    public bool Equals(ByteString? other) => other is not null && Bytes.AsSpan().SequenceEqual(other.Bytes);

    public override bool Equals(object? other) => Equals(other as ByteString);

    public override int GetHashCode()
    {
        var hash = new HashCode();
        hash.AddBytes(Bytes);
        return hash.ToHashCode();
    }
}
