namespace Unity.Jobs;

public static class IJobExtensions
{
    public static JobHandle Schedule<T>(this T jobData, JobHandle dependsOn = default)
        where T : struct, IJob
    {
        jobData.Execute();
        return default;
    }
}
