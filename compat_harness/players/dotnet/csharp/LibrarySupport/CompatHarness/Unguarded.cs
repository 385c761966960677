using System;
using System.Runtime.ExceptionServices;
using UnityEngine;

namespace CompatHarness;

public static class Unguarded
{
    /// <summary>Throws what a script threw during the call, which the engine would only log.</summary>
    public static void Run(Action call)
    {
        Debug.LastFailure = null;
        call();
        if (Debug.LastFailure is { } failure)
        {
            ExceptionDispatchInfo.Throw(failure);
        }
    }
}
