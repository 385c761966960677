using System;

namespace Unity.Jobs.LowLevel.Unsafe;

/// <summary>Runs the kinds of job that a library defines for itself.</summary>
public static unsafe class JobsUtility
{
    public const int CacheLineSize = 64;

    /// <summary>The result is the address of the static method that runs such a job.</summary>
    public static IntPtr CreateJobReflectionData(Type type, object managedJobFunction0) =>
        ((Delegate)managedJobFunction0).Method.MethodHandle.GetFunctionPointer();

    public static JobHandle ScheduleParallelFor(
        ref JobScheduleParameters parameters, int arrayLength, int innerloopBatchCount)
    {
        var ranges = new JobRanges { Length = arrayLength, BatchSize = Math.Max(innerloopBatchCount, 1) };
        var execute = (delegate*<void*, IntPtr, IntPtr, ref JobRanges, int, void>)parameters.ReflectionData;
        execute(parameters.JobData, 0, 0, ref ranges, 0);
        return default;
    }

    public static bool GetWorkStealingRange(ref JobRanges ranges, int jobIndex, out int beginIndex, out int endIndex)
    {
        beginIndex = ranges.Next;
        endIndex = ranges.Next = Math.Min(beginIndex + ranges.BatchSize, ranges.Length);
        return beginIndex < endIndex;
    }

    public readonly struct JobScheduleParameters(
        void* i_jobData, IntPtr i_reflectionData, JobHandle i_dependency, ScheduleMode i_scheduleMode)
    {
        public JobHandle Dependency { get; } = i_dependency;

        public ScheduleMode ScheduleMode { get; } = i_scheduleMode;

        internal void* JobData { get; } = i_jobData;

        internal IntPtr ReflectionData { get; } = i_reflectionData;
    }
}
