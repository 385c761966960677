using System.IO;
using System.Runtime.Loader;
using System.Text.Json;

namespace CompatHarness.Compiler;

/// <summary>Usage: <c>Compiler ROSLYN_FOLDER JOB REPORT</c>. It exits 0 whatever the report says.</summary>
internal static class Program
{
    private static readonly JsonSerializerOptions Json = new()
    {
        PropertyNamingPolicy = JsonNamingPolicy.SnakeCaseLower,
        WriteIndented = true,
    };

    private static void Main(string[] arguments)
    {
        // Roslyn stays in the SDK, so that the cache holds no second copy.
        AssemblyLoadContext.Default.Resolving += (context, name) =>
        {
            var path = Path.Combine(arguments[0], $"{name.Name}.dll");
            return File.Exists(path) ? context.LoadFromAssemblyPath(path) : null;
        };
        var job = JsonSerializer.Deserialize<Job>(File.ReadAllBytes(arguments[1]), Json)!;
        File.WriteAllText(arguments[2], JsonSerializer.Serialize(JobRunner.Run(job), Json));
    }
}
