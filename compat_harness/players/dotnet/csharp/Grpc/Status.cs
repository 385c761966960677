namespace Grpc.Core;

/// <summary>How a call ended, and why.</summary>
public readonly struct Status
{
    public Status(StatusCode statusCode, string detail)
    {
        StatusCode = statusCode;
        Detail = detail;
    }

    public StatusCode StatusCode { get; }

    public string Detail { get; }

    public override string ToString() => $"Status(StatusCode={StatusCode}, Detail=\"{Detail}\")";
}
