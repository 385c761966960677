using System;
using System.Collections;
using System.Linq;
using System.Reflection;
using System.Text.Json;
using System.Text.Json.Nodes;
using Google.Protobuf;

namespace Probe;

/// <summary>Moves values between JSON and a message's properties, without using the code under test.</summary>
internal static class Values
{
    public static JsonNode? ToJson(object? value) => value switch
    {
        null => null,
        string text => text,
        ByteString bytes => bytes.ToBase64(),
        float number => BitConverter.DoubleToInt64Bits(number),
        double number => BitConverter.DoubleToInt64Bits(number),
        IMessage => PropertiesToJson(value),
        IEnumerable items => new JsonArray(items.Cast<object>().Select(ToJson).ToArray()),
        _ when value.GetType().IsGenericType => PropertiesToJson(value),
        _ => JsonSerializer.SerializeToNode(value),
    };

    public static IMessage Fill(IMessage message, JsonObject fields)
    {
        foreach (var (name, json) in fields)
        {
            var property = message.GetType().GetProperty(name)!;
            if (property.CanWrite)
            {
                property.SetValue(message, FromJson(json!, property.PropertyType));
                continue;
            }

            var types = property.PropertyType.GenericTypeArguments;
            var add = property.PropertyType.GetMethod("Add", types)!;
            foreach (var item in json!.AsArray())
            {
                JsonNode[] parts = types.Length == 1 ? [item!] : [item!["Key"]!, item["Value"]!];
                add.Invoke(property.GetValue(message), parts.Zip(types, FromJson).ToArray());
            }
        }

        return message;
    }

    private static JsonObject PropertiesToJson(object value)
    {
        var json = new JsonObject();
        foreach (var property in value.GetType().GetProperties(BindingFlags.Public | BindingFlags.Instance))
        {
            json[property.Name] = ToJson(property.GetValue(value));
        }

        return json;
    }

    private static object? FromJson(JsonNode json, Type type) => type.Name switch
    {
        nameof(ByteString) => ByteString.FromBase64((string)json!),
        nameof(Single) => (float)BitConverter.Int64BitsToDouble((long)json),
        nameof(Double) => BitConverter.Int64BitsToDouble((long)json),
        _ when json is JsonObject fields => Fill((IMessage)Activator.CreateInstance(type)!, fields),
        _ => json.Deserialize(type),
    };
}
