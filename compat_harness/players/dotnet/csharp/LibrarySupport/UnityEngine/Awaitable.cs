using System.Runtime.CompilerServices;
using CompatHarness;

namespace UnityEngine;

/// <summary>Lets an async method compile. The package awaits nothing, so starting one is a gap.</summary>
[AsyncMethodBuilder(typeof(AwaitableBuilder<>))]
public class Awaitable<T>
{
    public TaskAwaiter<T> GetAwaiter() => throw AwaitableBuilder<T>.Lacking();
}
