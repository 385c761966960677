using System.Collections.Generic;
using System.Linq;

namespace Google.Protobuf;

/// <summary>The fields that a message's class does not declare, kept so that they are written out again.</summary>
public sealed class UnknownFieldSet
{
    private readonly List<(uint Tag, ByteString Value)> fields = new();

    private UnknownFieldSet()
    {
    }

    public static UnknownFieldSet? Clone(UnknownFieldSet? other) => MergeFrom(null, other);

    public static UnknownFieldSet? MergeFrom(UnknownFieldSet? unknown, UnknownFieldSet? other)
    {
        if (other is null)
        {
            return unknown;
        }

        unknown ??= new UnknownFieldSet();
        unknown.fields.AddRange(other.fields);
        return unknown;
    }

    /// <summary>Keeps the field whose tag was just read.</summary>
    public static UnknownFieldSet MergeFieldFrom(UnknownFieldSet? unknown, CodedInputStream input)
    {
        var tag = input.LastTag;
        var value = new ByteString(input.ReadRawValue().ToArray());
        unknown ??= new UnknownFieldSet();
        unknown.fields.Add((tag, value));
        return unknown;
    }

    public void WriteTo(CodedOutputStream output)
    {
        foreach (var (tag, value) in fields)
        {
            output.WriteTag(tag);
            output.WriteRaw(value.Bytes);
        }
    }

    public int CalculateSize() =>
        fields.Sum(field => CodedOutputStream.ComputeUInt32Size(field.Tag) + field.Value.Length);

    public override bool Equals(object? other) => other is UnknownFieldSet set && fields.SequenceEqual(set.fields);

    public override int GetHashCode() => fields.Count;
}
