using System;
using System.Runtime.InteropServices;
using Raw = System.Runtime.CompilerServices.Unsafe;

namespace Unity.Collections.LowLevel.Unsafe;

public static unsafe class UnsafeUtility
{
    public static bool IsValidAllocator(Allocator allocator) => allocator > Allocator.None;

    /// <summary>It is cleared, so that a run repeats.</summary>
    public static void* Malloc(long size, int alignment, Allocator allocator) => NativeMemory.AllocZeroed((nuint)size);

    public static void Free(void* memory, Allocator allocator) => NativeMemory.Free(memory);

    public static void MemClear(void* destination, long size) => MemSet(destination, 0, size);

    public static void MemSet(void* destination, byte value, long size) =>
        NativeMemory.Fill(destination, (nuint)size, value);

    public static void MemCpy(void* destination, void* source, long size) => MemMove(destination, source, size);

    public static void MemMove(void* destination, void* source, long size) =>
        NativeMemory.Copy(source, destination, (nuint)size);

    public static void MemCpyReplicate(void* destination, void* source, int size, int count) =>
        MemCpyStride(destination, size, source, 0, size, count);

    public static void MemCpyStride(
        void* destination, int destinationStride, void* source, int sourceStride, int elementSize, int count)
    {
        for (long index = 0; index < count; index++)
        {
            var target = (byte*)destination + (index * destinationStride);
            MemCpy(target, (byte*)source + (index * sourceStride), elementSize);
        }
    }

    public static int SizeOf<T>() => Raw.SizeOf<T>();

    public static int AlignOf<T>() => Math.Min(SizeOf<T>(), IntPtr.Size);

    public static void* AddressOf<T>(ref T output) => Raw.AsPointer(ref output);

    public static void CopyStructureToPtr<T>(ref T input, void* ptr) => Raw.Write(ptr, input);

    public static T ReadArrayElement<T>(void* source, int index) => Raw.Read<T>(Raw.Add<T>(source, index));

    public static void WriteArrayElement<T>(void* destination, int index, T value) =>
        Raw.Write(Raw.Add<T>(destination, index), value);
}
