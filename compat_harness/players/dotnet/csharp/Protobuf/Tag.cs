namespace Google.Protobuf;

/// <summary>Reads the two parts of the number that stands before each field.</summary>
internal static class Tag
{
    public static uint FieldNumberOf(uint tag) => tag >> 3;

    public static WireType WireTypeOf(uint tag) => (WireType)(tag & 7);
}
