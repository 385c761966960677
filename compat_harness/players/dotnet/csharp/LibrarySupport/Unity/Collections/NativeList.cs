using System;
using System.Collections.Generic;

namespace Unity.Collections;

public readonly struct NativeList<T> : IDisposable
    where T : unmanaged
{
    private readonly List<T> _items;

    public NativeList(int initialCapacity, Allocator allocator) => _items = new(initialCapacity);

    public int Length => _items.Count;

    public T this[int index]
    {
        get => _items[index];
        set => _items[index] = value;
    }

    public void Add(T value) => _items.Add(value);

    public void RemoveAt(int index) => _items.RemoveAt(index);

    public int BinarySearch(T value) => _items.BinarySearch(value);

    public void InsertRangeWithBeginEnd(int begin, int end) => _items.InsertRange(begin, new T[end - begin]);

    public void Dispose() => _items.Clear();
}
