namespace Unity.Burst.CompilerServices;

public static class Constant
{
    /// <summary>Only Burst can tell.</summary>
    public static bool IsConstantExpression<T>(T t)
        where T : unmanaged => false;
}
