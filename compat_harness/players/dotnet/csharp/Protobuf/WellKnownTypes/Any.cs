using System;
using Google.Protobuf.Reflection;

namespace Google.Protobuf.WellKnownTypes;

/// <summary>A message of any class, with that class's name. The trainer sends its analytics in one.</summary>
public sealed class Any : IMessage<Any>
{
    private static readonly FieldCodec<string> TypeUrlField = FieldCodec.ForString(10);
    private static readonly FieldCodec<ByteString> ValueField = FieldCodec.ForBytes(18);

    public static MessageParser<Any> Parser { get; } = new(() => new Any());

    public static MessageDescriptor Descriptor { get; } = new("google.protobuf", "Any");

    MessageDescriptor IMessage.Descriptor => Descriptor;

    public string TypeUrl { get; set; } = "";

    public ByteString Value { get; set; } = ByteString.Empty;

    public static Any Pack(IMessage message) => new()
    {
        TypeUrl = $"type.googleapis.com/{message.Descriptor.FullName}",
        Value = message.ToByteString(),
    };

    public static string GetTypeName(string typeUrl) =>
        typeUrl.Contains('/') ? typeUrl[(typeUrl.LastIndexOf('/') + 1)..] : "";

    public bool Is(MessageDescriptor descriptor) => GetTypeName(TypeUrl) == descriptor.FullName;

    public T Unpack<T>()
        where T : IMessage, new()
    {
        var message = new T();
        if (!Is(message.Descriptor))
        {
            throw new InvalidProtocolBufferException($"A {TypeUrl} is not a {message.Descriptor.FullName}.");
        }

        message.MergeFrom(Value);
        return message;
    }

    public void MergeFrom(CodedInputStream input)
    {
        for (var tag = input.ReadTag(); tag != 0; tag = input.ReadTag())
        {
            if (tag == TypeUrlField.FieldTag)
            {
                TypeUrl = input.ReadString();
            }
            else if (tag == ValueField.FieldTag)
            {
                Value = input.ReadBytes();
            }
            else
            {
                input.SkipLastField();
            }
        }
    }

    public void MergeFrom(Any other) => this.MergeFrom(other.ToByteArray());

    public void WriteTo(CodedOutputStream output)
    {
        if (TypeUrl != "")
        {
            TypeUrlField.WriteWithTag(output, TypeUrl);
        }

        if (!Value.IsEmpty)
        {
            ValueField.WriteWithTag(output, Value);
        }
    }

    public int CalculateSize()
    {
        var typeUrlSize = TypeUrl == "" ? 0 : TypeUrlField.SizeWithTag(TypeUrl);
        var valueSize = Value.IsEmpty ? 0 : ValueField.SizeWithTag(Value);
        return typeUrlSize + valueSize;
    }

    public Any Clone() => new() { TypeUrl = TypeUrl, Value = Value };

    public bool Equals(Any? other) => other is not null && TypeUrl == other.TypeUrl && Value == other.Value;

    public override bool Equals(object? other) => Equals(other as Any);

    public override int GetHashCode() => HashCode.Combine(TypeUrl, Value);

    public override string ToString() => JsonFormatter.ToDiagnosticString(this);
}
