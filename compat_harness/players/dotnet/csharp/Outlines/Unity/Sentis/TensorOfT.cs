using System.Linq;

namespace Unity.Sentis;

public class Tensor<T>(TensorShape shape) : Tensor(shape)
{
    internal T[] Values { get; init; } = new T[shape.length];

    /// <summary>A single index counts through the whole tensor.</summary>
    public T this[params int[] position]
    {
        get => Values[Flat(position)];
        set => Values[Flat(position)] = value;
    }

    private int Flat(int[] position) => Enumerable.Range(1, position.Length - 1)
        .Aggregate(position[0], (index, axis) => (index * shape[axis - position.Length]) + position[axis]);
}
