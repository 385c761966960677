using System.Threading.Tasks;

namespace Grpc.Core;

/// <summary>Makes a generated client's calls on a channel.</summary>
public sealed class CallInvoker
{
    private readonly Channel channel;

    internal CallInvoker(Channel channel)
    {
        this.channel = channel;
    }

    public TResponse BlockingUnaryCall<TRequest, TResponse>(
        Method<TRequest, TResponse> method, string? host, CallOptions options, TRequest request)
    {
        // The reply is parsed on the caller's thread, so that an error in it has the caller's stack.
        var call = channel.CallAsync(method.FullName, method.RequestMarshaller.Serializer(request), options);
        return method.ResponseMarshaller.Deserializer(call.GetAwaiter().GetResult());
    }

    public AsyncUnaryCall<TResponse> AsyncUnaryCall<TRequest, TResponse>(
        Method<TRequest, TResponse> method, string? host, CallOptions options, TRequest request)
    {
        var call = channel.CallAsync(method.FullName, method.RequestMarshaller.Serializer(request), options);
        async Task<TResponse> Parse() => method.ResponseMarshaller.Deserializer(await call.ConfigureAwait(false));
        return new AsyncUnaryCall<TResponse>(Parse());
    }
}
