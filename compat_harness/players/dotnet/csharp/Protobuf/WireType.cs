namespace Google.Protobuf;

/// <summary>How a field's value is laid out. It is the low three bits of the field's tag.</summary>
internal enum WireType : uint
{
    Varint = 0,
    Fixed64 = 1,
    LengthDelimited = 2,
    StartGroup = 3,
    EndGroup = 4,
    Fixed32 = 5,
}
