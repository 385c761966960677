namespace Unity.Jobs;

/// <summary>A job runs on the thread that schedules it, so every handle is already complete.</summary>
public struct JobHandle
{
    public readonly bool IsCompleted => true;

    public static JobHandle CombineDependencies(JobHandle job0, JobHandle job1, JobHandle job2 = default) => default;

    public static void ScheduleBatchedJobs()
    {
    }

    public readonly void Complete()
    {
    }
}
