namespace UnityEditor;

public static class EditorAnalytics
{
    public static bool enabled => false;
}
