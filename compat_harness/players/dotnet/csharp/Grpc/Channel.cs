using System;
using System.IO;
using System.Net;
using System.Net.Http;
using System.Net.Sockets;
using System.Threading;
using System.Threading.Tasks;

namespace Grpc.Core;

/// <summary>A connection to a gRPC server on this machine. It opens at the first call.</summary>
public sealed class Channel
{
    private readonly HttpMessageInvoker http;
    private bool isShutDown;

    public Channel(string target, ChannelCredentials credentials)
    {
        Target = target;

        // HttpClient would add a timeout, and a trainer may think for as long as it likes.
        http = new HttpMessageInvoker(new SocketsHttpHandler
        {
            UseProxy = false,
            UseCookies = false,
            AllowAutoRedirect = false,
            ActivityHeadersPropagator = null,
            PooledConnectionIdleTimeout = Timeout.InfiniteTimeSpan,
            ConnectCallback = Connect,
        });
    }

    public Channel(string host, int port, ChannelCredentials credentials)
        : this($"{host}:{port}", credentials)
    {
    }

    public string Target { get; }

    public Task ShutdownAsync()
    {
        isShutDown = true;
        http.Dispose();
        return Task.CompletedTask;
    }

    internal async Task<byte[]> CallAsync(string method, byte[] request, CallOptions options)
    {
        ObjectDisposedException.ThrowIf(isShutDown, this);
        if (!Uri.TryCreate($"http://{Target}{method}", UriKind.Absolute, out var address) || !address.IsLoopback)
        {
            throw new RpcException(StatusCode.Unavailable, $"{Target} is not a port on this machine.");
        }

        using var cancellation = CancellationTokenSource.CreateLinkedTokenSource(options.CancellationToken);
        if (options.Deadline is { } deadline && deadline != DateTime.MaxValue)
        {
            var milliseconds = (deadline - DateTime.UtcNow).TotalMilliseconds;
            cancellation.CancelAfter((int)Math.Clamp(milliseconds, 0, int.MaxValue));
        }

        try
        {
            return await UnaryCall.SendAsync(http, address, request, cancellation.Token).ConfigureAwait(false);
        }
        catch (OperationCanceledException) when (options.CancellationToken.IsCancellationRequested || isShutDown)
        {
            throw new RpcException(StatusCode.Cancelled, "The call was cancelled.");
        }
        catch (OperationCanceledException)
        {
            throw new RpcException(StatusCode.DeadlineExceeded, "The deadline passed.");
        }
        catch (Exception error) when (error is HttpRequestException or IOException)
        {
            throw new RpcException(StatusCode.Unavailable, error.GetBaseException().Message);
        }
    }

    /// <summary>Connects without looking a name up, so that <c>localhost</c> can only mean this machine.</summary>
    private static ValueTask<Stream> Connect(SocketsHttpConnectionContext context, CancellationToken cancellation)
    {
        var endPoint = context.DnsEndPoint;
        var address = IPAddress.TryParse(endPoint.Host, out var given) ? given : IPAddress.Loopback;
        var socket = new Socket(address.AddressFamily, SocketType.Stream, ProtocolType.Tcp) { NoDelay = true };
        try
        {
            socket.Connect(address, endPoint.Port);
        }
        catch (SocketException)
        {
            socket.Dispose();
            throw;
        }

        return new ValueTask<Stream>(new NetworkStream(socket, ownsSocket: true));
    }
}
