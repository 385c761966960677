using System;

namespace Grpc.Core;

/// <summary>The base of a generated client.</summary>
public abstract class ClientBase<T>
    where T : ClientBase<T>
{
    private readonly CallInvoker? invoker;

    protected ClientBase()
    {
    }

    protected ClientBase(Channel channel)
        : this(new CallInvoker(channel))
    {
    }

    protected ClientBase(CallInvoker callInvoker)
    {
        invoker = callInvoker;
    }

    protected ClientBase(ClientBaseConfiguration configuration)
    {
    }

    protected CallInvoker CallInvoker => invoker ?? throw new InvalidOperationException("This client has no channel.");

    protected abstract T NewInstance(ClientBaseConfiguration configuration);

    /// <summary>Generated clients name this type, and nothing makes one.</summary>
    protected internal sealed class ClientBaseConfiguration
    {
        private ClientBaseConfiguration()
        {
        }
    }
}
