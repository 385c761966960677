namespace Unity.Sentis;

public class Tensor<T> : Tensor
{
    public T this[params int[] position]
    {
        get => throw Missing();
        set => throw Missing();
    }
}
