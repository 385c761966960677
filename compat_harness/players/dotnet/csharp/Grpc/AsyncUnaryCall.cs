using System.Runtime.CompilerServices;
using System.Threading.Tasks;

namespace Grpc.Core;

/// <summary>A call that is under way.</summary>
public sealed class AsyncUnaryCall<TResponse>
{
    internal AsyncUnaryCall(Task<TResponse> response)
    {
        ResponseAsync = response;
    }

    public Task<TResponse> ResponseAsync { get; }

    public TaskAwaiter<TResponse> GetAwaiter() => ResponseAsync.GetAwaiter();
}
