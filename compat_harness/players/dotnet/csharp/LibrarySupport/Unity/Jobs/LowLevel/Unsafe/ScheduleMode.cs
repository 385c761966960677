namespace Unity.Jobs.LowLevel.Unsafe;

public enum ScheduleMode
{
    Run,
    Parallel,
}
