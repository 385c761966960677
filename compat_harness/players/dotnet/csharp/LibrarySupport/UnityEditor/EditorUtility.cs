using UnityEngine;

namespace UnityEditor;

public static class EditorUtility
{
    /// <summary>Nothing is ever saved.</summary>
    public static void SetDirty(Object target)
    {
    }
}
