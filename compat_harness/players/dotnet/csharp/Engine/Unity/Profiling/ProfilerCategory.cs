namespace Unity.Profiling;

public readonly struct ProfilerCategory
{
    public ProfilerCategory(string categoryName)
    {
    }

    public static ProfilerCategory Ai => default;

    public static ProfilerCategory Input => default;

    public static ProfilerCategory Internal => default;

    public static ProfilerCategory Loading => default;

    public static ProfilerCategory Memory => default;

    public static ProfilerCategory Network => default;

    public static ProfilerCategory Physics => default;

    public static ProfilerCategory Render => default;

    public static ProfilerCategory Scripts => default;
}
