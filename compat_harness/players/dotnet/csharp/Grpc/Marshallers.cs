using System;

namespace Grpc.Core;

/// <summary>Makes a marshaller without naming its type.</summary>
public static class Marshallers
{
    public static Marshaller<T> Create<T>(Func<T, byte[]> serializer, Func<byte[], T> deserializer) =>
        new(serializer, deserializer);
}
