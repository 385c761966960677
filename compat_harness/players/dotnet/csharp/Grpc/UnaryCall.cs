using System;
using System.Buffers.Binary;
using System.IO;
using System.Net;
using System.Net.Http;
using System.Net.Http.Headers;
using System.Threading;
using System.Threading.Tasks;

namespace Grpc.Core;

/// <summary>One request and its reply, as the gRPC protocol lays them on HTTP/2.</summary>
internal static class UnaryCall
{
    // A message follows one byte that says whether it is compressed, and four that give its length.
    private const int PrefixLength = 5;

    // The real library's default, which ML-Agents leaves as it is.
    private const int LargestReply = 4 * 1024 * 1024;

    public static async Task<byte[]> SendAsync(
        HttpMessageInvoker http, Uri address, byte[] message, CancellationToken cancellation)
    {
        using var request = CreateRequest(address, message);
        using var response = await http.SendAsync(request, cancellation).ConfigureAwait(false);

        // The trailers arrive only once the body has been read to its end.
        using var body = new MemoryStream();
        await response.Content.CopyToAsync(body, cancellation).ConfigureAwait(false);
        CheckStatus(response);
        return ReadMessage(body.GetBuffer().AsSpan(0, (int)body.Length));
    }

    private static HttpRequestMessage CreateRequest(Uri address, byte[] message)
    {
        var body = new byte[PrefixLength + message.Length];
        BinaryPrimitives.WriteInt32BigEndian(body.AsSpan(1), message.Length);
        message.CopyTo(body, PrefixLength);

        var request = new HttpRequestMessage(HttpMethod.Post, address)
        {
            Version = HttpVersion.Version20,
            VersionPolicy = HttpVersionPolicy.RequestVersionExact,
            Content = new ByteArrayContent(body),
        };
        request.Headers.TryAddWithoutValidation("te", "trailers");
        request.Content.Headers.TryAddWithoutValidation("content-type", "application/grpc");
        return request;
    }

    private static void CheckStatus(HttpResponseMessage response)
    {
        // A server that fails before it replies puts the status in its headers, and sends no trailers.
        var hasTrailers = response.TrailingHeaders.NonValidated.Count > 0;
        var headers = hasTrailers ? response.TrailingHeaders : response.Headers;
        if (!int.TryParse(Find(headers, "grpc-status"), out var code))
        {
            throw new RpcException(StatusCode.Unknown, $"The reply has no gRPC status: {response.StatusCode}.");
        }

        if (code != (int)StatusCode.OK)
        {
            throw new RpcException((StatusCode)code, Uri.UnescapeDataString(Find(headers, "grpc-message") ?? ""));
        }
    }

    private static string? Find(HttpHeaders headers, string name) =>
        headers.NonValidated.TryGetValues(name, out var values) ? values.ToString() : null;

    private static byte[] ReadMessage(ReadOnlySpan<byte> body)
    {
        var length = body.Length - PrefixLength;
        if (length < 0 || body[0] != 0 || BinaryPrimitives.ReadInt32BigEndian(body[1..]) != length)
        {
            throw new RpcException(StatusCode.Internal, "The reply is not one uncompressed message.");
        }

        if (length > LargestReply)
        {
            throw new RpcException(StatusCode.ResourceExhausted, $"The reply is over {LargestReply} bytes long.");
        }

        return body[PrefixLength..].ToArray();
    }
}
