using System;
using System.Collections.Generic;

namespace Google.Protobuf.Collections;

/// <summary>Messages compare their floating-point fields bit by bit, so that a NaN equals itself.</summary>
public static class ProtobufEqualityComparers
{
    public static EqualityComparer<float> BitwiseSingleEqualityComparer { get; } = EqualityComparer<float>.Create(
        (left, right) => BitConverter.SingleToInt32Bits(left) == BitConverter.SingleToInt32Bits(right),
        BitConverter.SingleToInt32Bits);

    public static EqualityComparer<double> BitwiseDoubleEqualityComparer { get; } = EqualityComparer<double>.Create(
        (left, right) => BitConverter.DoubleToInt64Bits(left) == BitConverter.DoubleToInt64Bits(right),
        value => BitConverter.DoubleToInt64Bits(value).GetHashCode());

    public static EqualityComparer<T> GetEqualityComparer<T>() =>
        BitwiseSingleEqualityComparer as EqualityComparer<T>
        ?? BitwiseDoubleEqualityComparer as EqualityComparer<T>
        ?? EqualityComparer<T>.Default;
}
