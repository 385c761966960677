using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;

namespace Google.Protobuf.Collections;

/// <summary>The value of a repeated field: a list that holds no null.</summary>
public sealed class RepeatedField<T> :
    IList<T>, IReadOnlyList<T>, IDeepCloneable<RepeatedField<T>>, IEquatable<RepeatedField<T>>
{
    private readonly List<T> items = new();

    public int Count => items.Count;

    public bool IsReadOnly => false;

    public T this[int index]
    {
        get => items[index];
        set => items[index] = ProtoPreconditions.CheckNotNull(value, nameof(value));
    }

    public void Add(T item) => items.Add(ProtoPreconditions.CheckNotNull(item, nameof(item)));

    /// <summary>Adds many items under the name that a collection initialiser calls.</summary>
    public void Add(IEnumerable<T> values) => AddRange(values);

    public void AddRange(IEnumerable<T> values)
    {
        // The copy lets a field be added to itself.
        foreach (var value in ProtoPreconditions.CheckNotNull(values, nameof(values)).ToArray())
        {
            Add(value);
        }
    }

    public void Insert(int index, T item) => items.Insert(index, ProtoPreconditions.CheckNotNull(item, nameof(item)));

    public bool Remove(T item) => items.Remove(item);

    public void RemoveAt(int index) => items.RemoveAt(index);

    public void Clear() => items.Clear();

    public bool Contains(T item) => items.Contains(item);

    public int IndexOf(T item) => items.IndexOf(item);

    public void CopyTo(T[] array, int arrayIndex) => items.CopyTo(array, arrayIndex);

    // The real class lets a loop change the field that it runs over, where a List would throw.
    public IEnumerator<T> GetEnumerator()
    {
        for (var index = 0; index < items.Count; index++)
        {
            yield return items[index];
        }
    }

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    public RepeatedField<T> Clone() =>
        new() { items.Select(item => item is IDeepCloneable<T> deep ? deep.Clone() : item) };

    /// <summary>Reads the field whose tag was just read. Numbers may come packed or one by one.</summary>
    public void AddEntriesFrom(CodedInputStream input, FieldCodec<T> codec)
    {
        if (!FieldCodec<T>.IsPacked(input.LastTag))
        {
            items.Add(codec.Read(input));
            return;
        }

        var outerLimit = input.EnterField();
        while (!input.IsAtEnd)
        {
            items.Add(codec.Read(input));
        }

        input.LeaveField(outerLimit);
    }

    public void WriteTo(CodedOutputStream output, FieldCodec<T> codec)
    {
        var packed = FieldCodec<T>.IsPacked(codec.FieldTag);
        if (packed && Count > 0)
        {
            output.WriteTag(codec.FieldTag);
            output.WriteLength(SizeOfItems(codec));
        }

        foreach (var item in items)
        {
            if (!packed)
            {
                output.WriteTag(codec.FieldTag);
            }

            codec.Write(output, item);
        }
    }

    public int CalculateSize(FieldCodec<T> codec)
    {
        if (Count == 0)
        {
            return 0;
        }

        if (FieldCodec<T>.IsPacked(codec.FieldTag))
        {
            return codec.TagSize + CodedOutputStream.WithLength(SizeOfItems(codec));
        }

        return (Count * codec.TagSize) + SizeOfItems(codec);
    }

    public bool Equals(RepeatedField<T>? other) =>
        other is not null && items.SequenceEqual(other.items, ProtobufEqualityComparers.GetEqualityComparer<T>());

    public override bool Equals(object? other) => Equals(other as RepeatedField<T>);

    public override int GetHashCode() => items.Aggregate(0, HashCode.Combine);

    public override string ToString() => $"[ {string.Join(", ", items)} ]";

    private int SizeOfItems(FieldCodec<T> codec)
    {
        var size = 0;
        foreach (var item in items)
        {
            size += codec.Size(item);
        }

        return size;
    }
}
