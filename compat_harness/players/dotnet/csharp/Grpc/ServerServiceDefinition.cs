using System;
using System.Threading.Tasks;

namespace Grpc.Core;

/// <summary>Generated code names the server's types, but a player never serves.</summary>
public sealed class ServerServiceDefinition
{
    public static Builder CreateBuilder() => new();

    /// <summary>Takes a service's methods, and keeps none.</summary>
    public sealed class Builder
    {
        public Builder AddMethod<TRequest, TResponse>(
            Method<TRequest, TResponse> method, Func<TRequest, ServerCallContext, Task<TResponse>> handler) => this;

        public ServerServiceDefinition Build() => new();
    }
}
