using System.Collections.Generic;
using System.Linq;

namespace Google.Protobuf.Reflection;

/// <summary>The names and nested descriptors in one serialised descriptor, by field number.</summary>
internal sealed class DescriptorFields
{
    private const uint NameField = 1;

    private readonly List<(uint Number, ByteString Value)> fields = new();

    public DescriptorFields(byte[] data)
    {
        var input = new CodedInputStream(data);
        for (var tag = input.ReadTag(); tag != 0; tag = input.ReadTag())
        {
            if (Tag.WireTypeOf(tag) == WireType.LengthDelimited)
            {
                fields.Add((Tag.FieldNumberOf(tag), input.ReadBytes()));
            }
            else
            {
                input.SkipLastField();
            }
        }
    }

    public string Name => Text(NameField);

    public string FullNameIn(string scope) => scope == "" ? Name : $"{scope}.{Name}";

    public string Text(uint number) => Values(number).LastOrDefault()?.ToStringUtf8() ?? "";

    public IEnumerable<DescriptorFields> Children(uint number) =>
        Values(number).Select(value => new DescriptorFields(value.Bytes));

    private IEnumerable<ByteString> Values(uint number) =>
        fields.Where(field => field.Number == number).Select(field => field.Value);
}
