using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text.Json.Nodes;
using UnityEngine;
using UnityEngine.Serialization;
using Object = UnityEngine.Object;

namespace CompatHarness.Host;

/// <summary>Fills a script's fields from what Unity saved, by Unity's rules. Every scalar arrives as text.</summary>
internal sealed class FieldReader(IReadOnlyDictionary<string, Object> objects)
{
    private const BindingFlags Declared =
        BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

    private readonly Dictionary<Type, SavedField[]> _fields = [];

    public void Fill(object target, JsonObject saved)
    {
        var type = target.GetType();
        if (!_fields.TryGetValue(type, out var fields))
        {
            _fields[type] = fields = [.. SerializedFields(type).Select(field => new SavedField(field))];
        }

        foreach (var each in fields)
        {
            if (Array.Find(each.Names, saved.ContainsKey) is { } key)
            {
                each.Field.SetValue(target, Read(saved[key], each.Field.FieldType, each.Field.GetValue(target)));
            }
        }

        (target as ISerializationCallbackReceiver)?.OnAfterDeserialize();
    }

    /// <summary>As in Unity, a saved value that does not fit the type leaves the current value.</summary>
    public object? Read(JsonNode? saved, Type type, object? current)
    {
        if (type.IsAssignableTo(typeof(Object)))
        {
            return Reference(saved, type);
        }

        if (ElementType(type) is { } element)
        {
            return Sequence(saved, type, element);
        }

        if (type == typeof(string))
        {
            return (string?)(saved as JsonValue) ?? "";
        }

        if (type.IsPrimitive || type.IsEnum)
        {
            return saved is JsonValue text ? Number((string)text!, type) ?? current : current;
        }

        if (saved is not JsonObject fields || !type.IsDefined(typeof(SerializableAttribute), inherit: false))
        {
            return current;
        }

        var value = current ?? Create(type);
        Fill(value, fields);
        return value;
    }

    private static IEnumerable<FieldInfo> SerializedFields(Type type)
    {
        var inherited = type.BaseType is null ? [] : SerializedFields(type.BaseType);
        var own = type.GetFields(Declared)
            .Where(field => field.IsPublic || field.IsDefined(typeof(SerializeField)))
            .Where(field => !field.IsInitOnly && !field.IsDefined(typeof(NonSerializedAttribute)));
        return inherited.Concat(own);
    }

    private static object Create(Type type) => type.GetConstructor(Declared, Type.EmptyTypes) is { } constructor
        ? constructor.Invoke(null)
        : RuntimeHelpers.GetUninitializedObject(type);

    private static Type? ElementType(Type type)
    {
        var isList = type.IsGenericType && type.GetGenericTypeDefinition() == typeof(List<>);
        return isList ? type.GenericTypeArguments[0] : type.GetElementType();
    }

    private static object? Number(string text, Type type)
    {
        if (!decimal.TryParse(text, NumberStyles.Integer, CultureInfo.InvariantCulture, out var whole))
        {
            var isNumber = double.TryParse(text, CultureInfo.InvariantCulture, out var fraction);
            return isNumber && !type.IsEnum ? Convert.ChangeType(fraction, type) : null;
        }

        return type.IsEnum ? Enum.ToObject(type, (long)whole) : Convert.ChangeType(whole, type);
    }

    private Object? Reference(JsonNode? saved, Type type)
    {
        if (saved is not JsonObject reference)
        {
            return null;
        }

        if ((string?)reference["ref"] is { } id)
        {
            var target = objects.GetValueOrDefault(id);
            return type.IsInstanceOfType(target) ? target : null;
        }

        // A null model or material ends the player with a message when used. A null of these types would not.
        if (new[] { typeof(GameObject), typeof(Component), typeof(Texture) }.Any(type.IsAssignableTo))
        {
            throw Gap.Reached($"the loading of a {type.Name} from an asset", "a script of the scene");
        }

        return null;
    }

    private object Sequence(JsonNode? saved, Type type, Type element)
    {
        var items = saved is JsonArray list
            ? list.Select(item => Read(item, element, null)).ToArray()
            : Unpack((string?)(saved as JsonValue) ?? "", element);
        var array = Array.CreateInstance(element, items.Length);
        for (var index = 0; index < items.Length; index++)
        {
            array.SetValue(items[index], index);
        }

        return type.IsArray ? array : (IList)Activator.CreateInstance(type, array)!;
    }

    /// <summary>Unity saves arrays of whole numbers and flags as the hex of their little-endian bytes.</summary>
    private static object?[] Unpack(string hex, Type element)
    {
        if (hex.Length == 0)
        {
            return [];
        }

        var plain = element.IsEnum ? element.GetEnumUnderlyingType() : element;
        var bytes = Convert.FromHexString(hex);
        var numbers = Array.CreateInstance(plain, bytes.Length / Buffer.ByteLength(Array.CreateInstance(plain, 1)));
        Buffer.BlockCopy(bytes, 0, numbers, 0, bytes.Length);
        return [.. numbers.Cast<object>().Select(number => element.IsEnum ? Enum.ToObject(element, number) : number)];
    }

    private sealed record SavedField(FieldInfo Field)
    {
        /// <summary>Its name, and then those that it had.</summary>
        public string[] Names { get; } =
            [Field.Name, .. Field.GetCustomAttributes<FormerlySerializedAsAttribute>().Select(mark => mark.oldName)];
    }
}
