using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Net;
using System.Net.Sockets;
using System.Runtime.Loader;
using System.Text.Json;

namespace CompatHarness.Compiler;

/// <summary>
/// Usage: <c>Compiler ROSLYN_FOLDER PORT</c>. It dials the harness, which sends the path of each job as a line of JSON.
/// The answer is an empty line, once <c>report.json</c> is in the job's output folder.
/// </summary>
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
        using var harness = new TcpClient(AddressFamily.InterNetwork);
        harness.Connect(IPAddress.Loopback, int.Parse(arguments[1], CultureInfo.InvariantCulture));
        var stream = harness.GetStream();
        using var jobs = new StreamReader(stream);
        var earlierBuilds = new Dictionary<string, EarlierBuild>();
        while (jobs.ReadLine() is { } line)
        {
            var job = Json.Read<Job>(JsonSerializer.Deserialize<string>(line)!);
            Json.Write(Path.Combine(job.Output, "report.json"), new JobRunner(job, earlierBuilds).Run());
            stream.WriteByte((byte)'\n');
        }
    }
}
