namespace Google.Protobuf;

/// <summary>The encoding of <c>sint</c> fields, which counts 0, -1, 1, -2 so that small numbers stay short.</summary>
internal static class ZigZag
{
    public static ulong Encode(long value) => (ulong)((value << 1) ^ (value >> 63));

    public static long Decode(ulong value) => (long)(value >> 1) ^ -(long)(value & 1);
}
