namespace UnityEngine;

public static class QualitySettings
{
    private static int s_Level;

    public static int GetQualityLevel() => s_Level;

    public static void SetQualityLevel(int index, bool applyExpensiveChanges = true) => s_Level = index;
}
