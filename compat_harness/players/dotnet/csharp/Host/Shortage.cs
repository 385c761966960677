using System;
using System.Threading;

namespace CompatHarness.Host;

/// <summary>Logs that the machine refused memory or a thread, before a catch block of the package hides it.</summary>
internal static class Shortage
{
    // As in diagnoses.yaml.
    private const string Line = "The .NET runtime could not get memory or a thread.";

    private static int s_IsLogged;

    public static void Watch() => AppDomain.CurrentDomain.FirstChanceException += (_, thrown) =>
    {
        if (IsOne(thrown.Exception) && Interlocked.Exchange(ref s_IsLogged, 1) == 0)
        {
            Console.Error.WriteLine(Line);
        }
    };

    // .NET reports a thread that cannot start as out of memory. An impossibly large array is a bug instead.
    private static bool IsOne(Exception exception) => exception is ThreadStartException
        || (exception is OutOfMemoryException && !exception.Message.StartsWith("Array dimensions"));
}
