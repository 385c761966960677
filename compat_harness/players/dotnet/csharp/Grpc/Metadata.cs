namespace Grpc.Core;

/// <summary>A call's own headers. Generated clients name the type, and ML-Agents sends none.</summary>
public sealed class Metadata
{
}
