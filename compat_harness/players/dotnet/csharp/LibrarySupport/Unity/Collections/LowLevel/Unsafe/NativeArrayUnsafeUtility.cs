namespace Unity.Collections.LowLevel.Unsafe;

public static unsafe class NativeArrayUnsafeUtility
{
    public static NativeArray<T> ConvertExistingDataToNativeArray<T>(void* dataPointer, int length, Allocator allocator)
        where T : struct => new(dataPointer, length);

    public static void* GetUnsafePtr<T>(this NativeArray<T> nativeArray)
        where T : struct => nativeArray.Start;

    public static void* GetUnsafeReadOnlyPtr<T>(this NativeArray<T> nativeArray)
        where T : struct => nativeArray.Start;

    public static void* GetUnsafeReadOnlyPtr<T>(this NativeArray<T>.ReadOnly nativeArray)
        where T : struct => nativeArray.Start;
}
