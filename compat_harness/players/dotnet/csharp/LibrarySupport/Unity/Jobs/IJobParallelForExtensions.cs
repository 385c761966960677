namespace Unity.Jobs;

public static class IJobParallelForExtensions
{
    public static JobHandle Schedule<T>(
        this T jobData, int arrayLength, int innerloopBatchCount, JobHandle dependsOn = default)
        where T : struct, IJobParallelFor
    {
        for (var index = 0; index < arrayLength; index++)
        {
            jobData.Execute(index);
        }

        return default;
    }
}
