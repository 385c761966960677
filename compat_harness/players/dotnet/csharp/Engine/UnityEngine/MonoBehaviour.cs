using System;
using System.Reflection;
using CompatHarness;

namespace UnityEngine;

/// <summary>A script. The engine calls its methods by name, whatever their access.</summary>
public class MonoBehaviour : Behaviour
{
    private readonly Action?[] _handlers;
    private bool _isAwake;
    private bool _isRunning;
    private bool _hasStarted;

    public MonoBehaviour()
    {
        _handlers = Messages.Bind(this);
        ExecutionOrder = GetType().GetCustomAttribute<DefaultExecutionOrder>()?.order ?? 0;
    }

    internal int ExecutionOrder { get; set; }

    public static void print(object? message) => Debug.Log(message);

    /// <summary>Sends the messages that follow from being added, activated, enabled or disabled.</summary>
    internal override void Refresh()
    {
        if (!_isAwake && gameObject.activeInHierarchy)
        {
            _isAwake = true;
            Send(Message.Awake);
        }

        if (_isRunning != isActiveAndEnabled)
        {
            _isRunning = !_isRunning;
            Send(_isRunning ? Message.OnEnable : Message.OnDisable);
        }
    }

    internal void StartOnce()
    {
        if (_isRunning && !_hasStarted)
        {
            _hasStarted = true;
            Send(Message.Start);
        }
    }

    internal void Tick(Message message)
    {
        if (_isRunning && _hasStarted)
        {
            Send(message);
        }
    }

    internal void Send(Message message)
    {
        if (_isAwake)
        {
            Debug.LogFailureOf(_handlers[(int)message]);
        }
    }

    internal override void TearDown()
    {
        enabled = false;
        Send(Message.OnDestroy);
        base.TearDown();
    }
}
