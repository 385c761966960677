namespace Google.Protobuf;

/// <summary>A value whose copy shares nothing that can change.</summary>
public interface IDeepCloneable<T>
{
    T Clone();
}
