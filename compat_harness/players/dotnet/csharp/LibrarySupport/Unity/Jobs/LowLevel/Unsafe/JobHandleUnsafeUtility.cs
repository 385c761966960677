namespace Unity.Jobs.LowLevel.Unsafe;

public static class JobHandleUnsafeUtility
{
    public static unsafe JobHandle CombineDependencies(JobHandle* jobs, int count) => default;
}
