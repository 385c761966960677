namespace Grpc.Core;

/// <summary>Generated code names the server's types, but a player never serves.</summary>
public abstract class ServerCallContext
{
}
