namespace Grpc.Core;

/// <summary>The kinds of call. ML-Agents makes only unary ones.</summary>
public enum MethodType
{
    Unary,
}
