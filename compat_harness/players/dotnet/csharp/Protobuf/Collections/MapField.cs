using System;
using System.Collections;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.Linq;

namespace Google.Protobuf.Collections;

/// <summary>The value of a map field: a dictionary that holds no null.</summary>
public sealed class MapField<TKey, TValue> :
    IDictionary<TKey, TValue>,
    IReadOnlyDictionary<TKey, TValue>,
    IDeepCloneable<MapField<TKey, TValue>>,
    IEquatable<MapField<TKey, TValue>>
    where TKey : notnull
{
    private readonly Dictionary<TKey, TValue> entries = new();

    public int Count => entries.Count;

    public bool IsReadOnly => false;

    public ICollection<TKey> Keys => entries.Keys;

    public ICollection<TValue> Values => entries.Values;

    IEnumerable<TKey> IReadOnlyDictionary<TKey, TValue>.Keys => Keys;

    IEnumerable<TValue> IReadOnlyDictionary<TKey, TValue>.Values => Values;

    private ICollection<KeyValuePair<TKey, TValue>> Pairs => entries;

    public TValue this[TKey key]
    {
        get => entries[key];
        set => entries[key] = ProtoPreconditions.CheckNotNull(value, nameof(value));
    }

    public void Add(TKey key, TValue value) => entries.Add(key, ProtoPreconditions.CheckNotNull(value, nameof(value)));

    public void Add(IDictionary<TKey, TValue> others)
    {
        foreach (var (key, value) in others)
        {
            Add(key, value);
        }
    }

    public bool ContainsKey(TKey key) => entries.ContainsKey(key);

    public bool TryGetValue(TKey key, [MaybeNullWhen(false)] out TValue value) => entries.TryGetValue(key, out value);

    public bool Remove(TKey key) => entries.Remove(key);

    public void Clear() => entries.Clear();

    public IEnumerator<KeyValuePair<TKey, TValue>> GetEnumerator() => entries.GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    void ICollection<KeyValuePair<TKey, TValue>>.Add(KeyValuePair<TKey, TValue> pair) => Add(pair.Key, pair.Value);

    bool ICollection<KeyValuePair<TKey, TValue>>.Contains(KeyValuePair<TKey, TValue> pair) => Pairs.Contains(pair);

    bool ICollection<KeyValuePair<TKey, TValue>>.Remove(KeyValuePair<TKey, TValue> pair) => Pairs.Remove(pair);

    void ICollection<KeyValuePair<TKey, TValue>>.CopyTo(KeyValuePair<TKey, TValue>[] array, int index) =>
        Pairs.CopyTo(array, index);

    public MapField<TKey, TValue> Clone()
    {
        var copy = new MapField<TKey, TValue>();
        foreach (var (key, value) in entries)
        {
            copy.Add(key, value is IDeepCloneable<TValue> deep ? deep.Clone() : value);
        }

        return copy;
    }

    /// <summary>Reads the entry whose tag was just read. A later entry replaces one with the same key.</summary>
    public void AddEntriesFrom(CodedInputStream input, Codec codec)
    {
        var key = codec.Key.CreateDefault();
        var value = codec.Value.CreateDefault();
        var outerLimit = input.EnterField();
        for (var tag = input.ReadTag(); tag != 0; tag = input.ReadTag())
        {
            if (tag == codec.Key.FieldTag)
            {
                key = codec.Key.Read(input);
            }
            else if (tag == codec.Value.FieldTag)
            {
                value = codec.Value.Read(input);
            }
            else
            {
                input.SkipLastField();
            }
        }

        input.LeaveField(outerLimit);
        entries[key] = value;
    }

    public void WriteTo(CodedOutputStream output, Codec codec)
    {
        foreach (var (key, value) in entries)
        {
            output.WriteTag(codec.MapTag);
            output.WriteLength(codec.SizeOfEntry(key, value));
            codec.Key.WriteWithTag(output, key);
            codec.Value.WriteWithTag(output, value);
        }
    }

    public int CalculateSize(Codec codec)
    {
        var size = Count * CodedOutputStream.ComputeUInt32Size(codec.MapTag);
        foreach (var (key, value) in entries)
        {
            size += CodedOutputStream.WithLength(codec.SizeOfEntry(key, value));
        }

        return size;
    }

    public bool Equals(MapField<TKey, TValue>? other)
    {
        if (other is null || other.Count != Count)
        {
            return false;
        }

        var comparer = ProtobufEqualityComparers.GetEqualityComparer<TValue>();
        return entries.All(pair => other.TryGetValue(pair.Key, out var value) && comparer.Equals(pair.Value, value));
    }

    public override bool Equals(object? other) => Equals(other as MapField<TKey, TValue>);

    public override int GetHashCode() =>
        entries.Aggregate(0, (hash, pair) => hash ^ HashCode.Combine(pair.Key, pair.Value));

    /// <summary>How to read and write the entries of one map field.</summary>
    public sealed class Codec
    {
        public Codec(FieldCodec<TKey> key, FieldCodec<TValue> value, uint mapTag)
        {
            Key = key;
            Value = value;
            MapTag = mapTag;
        }

        internal FieldCodec<TKey> Key { get; }

        internal FieldCodec<TValue> Value { get; }

        internal uint MapTag { get; }

        internal int SizeOfEntry(TKey key, TValue value) => Key.SizeWithTag(key) + Value.SizeWithTag(value);
    }
}
