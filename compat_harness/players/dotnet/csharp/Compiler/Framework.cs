using System.Collections.Concurrent;
using Microsoft.CodeAnalysis;

namespace CompatHarness.Compiler;

/// <summary>The SDK's assemblies. Each is read once, so that every job shares the symbols Roslyn makes of it.</summary>
internal static class Framework
{
    private static readonly ConcurrentDictionary<string, MetadataReference> s_Read = [];

    public static MetadataReference Reference(string path) =>
        s_Read.GetOrAdd(path, _ => MetadataReference.CreateFromFile(path));
}
