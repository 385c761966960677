namespace CompatHarness;

/// <summary>The methods of a script that the engine calls by name.</summary>
internal enum Message
{
    Awake,
    OnEnable,
    Start,
    FixedUpdate,
    Update,
    LateUpdate,
    OnApplicationQuit,
    OnDisable,
    OnDestroy,
}
