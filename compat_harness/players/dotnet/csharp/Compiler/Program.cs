using System.IO;
using System.Runtime.Loader;

namespace CompatHarness.Compiler;

/// <summary>Usage: <c>Compiler ROSLYN_FOLDER JOB REPORT</c>. It exits 0 whatever the report says.</summary>
internal static class Program
{
    private static void Main(string[] arguments)
    {
        // Roslyn stays in the SDK, so that the cache holds no second copy.
        AssemblyLoadContext.Default.Resolving += (context, name) =>
        {
            var path = Path.Combine(arguments[0], $"{name.Name}.dll");
            return File.Exists(path) ? context.LoadFromAssemblyPath(path) : null;
        };
        Json.Write(arguments[2], new JobRunner(Json.Read<Job>(arguments[1])).Run());
    }
}
