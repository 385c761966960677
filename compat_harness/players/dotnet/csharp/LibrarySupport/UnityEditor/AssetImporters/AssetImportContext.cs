using UnityEngine;

namespace UnityEditor.AssetImporters;

/// <summary>What an importer makes stays in memory. Unity would save it, and load it again.</summary>
public sealed class AssetImportContext(string path)
{
    public string assetPath { get; } = path;

    public Object? mainObject { get; private set; }

    public void AddObjectToAsset(string identifier, Object obj, Texture2D? thumbnail = null)
    {
    }

    public void LogImportWarning(string msg, Object? obj = null) => Debug.Log(msg);

    public void LogImportError(string msg, Object? obj = null) => Debug.Log(msg);

    public void SetMainObject(Object obj) => mainObject = obj;
}
