namespace Unity.Collections;

/// <summary>Enough to read a texture's bytes.</summary>
public readonly struct NativeArray<T>
    where T : struct
{
    private readonly T[] _items;

    internal NativeArray(T[] items) => _items = items;

    public int Length => _items.Length;

    public T this[int index] => _items[index];
}
