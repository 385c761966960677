using System;
using Grpc.Core;

namespace Probe;

/// <summary>Calls any method of the service <c>probe.Service</c> with plain bytes.</summary>
internal sealed class Client(Channel channel) : ClientBase<Client>(channel)
{
    private static readonly Marshaller<byte[]> Unchanged = Marshallers.Create(bytes => bytes, bytes => bytes);

    public Channel Channel { get; } = channel;

    public byte[] Call(string name, byte[] request, CallOptions options)
    {
        var method = new Method<byte[], byte[]>(MethodType.Unary, "probe.Service", name, Unchanged, Unchanged);
        return CallInvoker.BlockingUnaryCall(method, null, options, request);
    }

    protected override Client NewInstance(ClientBaseConfiguration configuration) => throw new NotSupportedException();
}
