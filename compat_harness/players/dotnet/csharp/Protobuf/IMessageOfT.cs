using System;

namespace Google.Protobuf;

/// <summary>A message that can be compared, copied and merged with others of its own class.</summary>
public interface IMessage<T> : IMessage, IEquatable<T>, IDeepCloneable<T>
    where T : IMessage<T>
{
    void MergeFrom(T message);
}
