using System.Collections.Generic;
using Microsoft.CodeAnalysis;

namespace CompatHarness.Compiler;

/// <summary>
/// The engine types that scripts derive from, and the names of all that they pass on in Unity 2017 to 6.
/// Any other name that a script lacks is the script's own mistake.
/// </summary>
internal static class ScriptBases
{
    private static readonly HashSet<string> Types =
    [
        "UnityEngine.Object",
        "UnityEngine.Component",
        "UnityEngine.Behaviour",
        "UnityEngine.MonoBehaviour",
        "UnityEngine.ScriptableObject",
        "UnityEngine.ISerializationCallbackReceiver",
    ];

    private static readonly HashSet<string> Members =
    [
        "animation", "audio", "camera", "collider", "collider2D", "constantForce", "destroyCancellationToken",
        "didAwake", "didStart", "enabled", "gameObject", "guiElement", "guiText", "guiTexture", "hideFlags",
        "hingeJoint", "isActiveAndEnabled", "light", "name", "networkView", "particleEmitter", "particleSystem",
        "print", "renderer", "rigidbody", "rigidbody2D", "runInEditMode", "tag", "transform", "transformHandle",
        "useGUILayout",
        "BroadcastMessage", "CancelInvoke", "CompareTag", "CreateInstance", "Destroy", "DestroyImmediate",
        "DestroyObject", "DontDestroyOnLoad", "FindAnyObjectByType", "FindFirstObjectByType", "FindObjectOfType",
        "FindObjectsByType", "FindObjectsOfType", "FindObjectsOfTypeAll", "FindObjectsOfTypeIncludingAssets",
        "FindSceneObjectsOfType", "GetComponent", "GetComponentInChildren", "GetComponentInParent",
        "GetComponentIndex", "GetComponents", "GetComponentsInChildren", "GetComponentsInParent", "GetEntityId",
        "GetInstanceID", "Instantiate", "InstantiateAsync", "Invoke", "InvokeRepeating", "IsInvoking",
        "SendMessage", "SendMessageUpwards", "SetDirty", "StartCoroutine", "StartCoroutine_Auto",
        "StopAllCoroutines", "StopCoroutine", "TryGetComponent",
    ];

    public static bool Includes(ITypeSymbol type) => Types.Contains(type.ToDisplayString());

    public static bool MayHave(string member) => Members.Contains(member);
}
