namespace Grpc.Core;

/// <summary>How a channel is secured. Trainers serve without TLS.</summary>
public sealed class ChannelCredentials
{
    private ChannelCredentials()
    {
    }

    public static ChannelCredentials Insecure { get; } = new();
}
