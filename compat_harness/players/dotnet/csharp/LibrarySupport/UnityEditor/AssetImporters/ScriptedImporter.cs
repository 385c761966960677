using UnityEngine;

namespace UnityEditor.AssetImporters;

public abstract class ScriptedImporter : Object
{
    public abstract void OnImportAsset(AssetImportContext ctx);
}
