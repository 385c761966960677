using System.Runtime.CompilerServices;

namespace Unity.Burst;

public readonly struct SharedStatic<T>
    where T : struct
{
    private readonly StrongBox<T> _box;

    private SharedStatic(StrongBox<T> box) => _box = box;

    public ref T Data => ref _box.Value;

    public static SharedStatic<T> GetOrCreate<TContext>() => new(Shared<TContext>.Box);

    private static class Shared<TContext>
    {
        public static readonly StrongBox<T> Box = new();
    }
}
