using System;
using System.Collections;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace Unity.Collections;

/// <summary>A view of memory that does not move. What it allocates itself is left to the garbage collector.</summary>
public readonly unsafe struct NativeArray<T> : IDisposable, IEnumerable<T>
    where T : struct
{
    private readonly T[]? _owned;

    public NativeArray(int length, Allocator allocator, NativeArrayOptions options = NativeArrayOptions.ClearMemory)
    {
        _owned = GC.AllocateArray<T>(length + 1, pinned: true);
        Start = Unsafe.AsPointer(ref _owned[0]);
        Length = length;
    }

    public NativeArray(T[] array, Allocator allocator)
        : this(array.Length, allocator) => array.CopyTo(AsSpan());

    internal NativeArray(void* start, int length)
    {
        Start = start;
        Length = length;
    }

    public int Length { get; }

    public bool IsCreated => Start != null;

    internal void* Start { get; }

    public T this[int index]
    {
        get => AsSpan()[index];
        set => AsSpan()[index] = value;
    }

    public static void Copy(NativeArray<T> src, int srcIndex, NativeArray<T> dst, int dstIndex, int length) =>
        src.AsSpan().Slice(srcIndex, length).CopyTo(dst.AsSpan()[dstIndex..]);

    public Span<T> AsSpan() => new(Start, Length);

    public ReadOnlySpan<T> AsReadOnlySpan() => AsSpan();

    public ReadOnly AsReadOnly() => new(this);

    public T[] ToArray() => AsSpan().ToArray();

    public IEnumerator<T> GetEnumerator() => ((IEnumerable<T>)ToArray()).GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    public void Dispose() => GC.KeepAlive(_owned);

    public readonly struct ReadOnly(NativeArray<T> array)
    {
        public int Length => array.Length;

        internal void* Start => array.Start;

        public T this[int index] => array[index];

        public ReadOnlySpan<T> AsReadOnlySpan() => array.AsSpan();

        public T[] ToArray() => array.ToArray();
    }
}
