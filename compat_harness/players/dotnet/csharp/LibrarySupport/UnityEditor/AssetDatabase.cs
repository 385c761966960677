namespace UnityEditor;

/// <summary>An importer looks here only for its icon.</summary>
public static class AssetDatabase
{
    public static string[] FindAssets(string filter) => [];
}
