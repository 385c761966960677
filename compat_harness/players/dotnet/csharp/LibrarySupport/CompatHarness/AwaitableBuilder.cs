using System;
using System.Runtime.CompilerServices;
using UnityEngine;

namespace CompatHarness;

/// <summary>What the compiler needs of a type that an async method returns.</summary>
public readonly struct AwaitableBuilder<T>
{
    public Awaitable<T> Task => throw Lacking();

    public static AwaitableBuilder<T> Create() => throw Lacking();

    public void Start<TMachine>(ref TMachine machine)
        where TMachine : IAsyncStateMachine => throw Lacking();

    public void SetStateMachine(IAsyncStateMachine machine) => throw Lacking();

    public void SetResult(T result) => throw Lacking();

    public void SetException(Exception exception) => throw Lacking();

    public void AwaitOnCompleted<TAwaiter, TMachine>(ref TAwaiter awaiter, ref TMachine machine)
        where TAwaiter : INotifyCompletion
        where TMachine : IAsyncStateMachine => throw Lacking();

    public void AwaitUnsafeOnCompleted<TAwaiter, TMachine>(ref TAwaiter awaiter, ref TMachine machine)
        where TAwaiter : ICriticalNotifyCompletion
        where TMachine : IAsyncStateMachine => throw Lacking();

    internal static Exception Lacking() => Gap.Reached("Awaitable", "an async method");
}
