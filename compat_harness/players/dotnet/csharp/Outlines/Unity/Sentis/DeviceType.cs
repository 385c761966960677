namespace Unity.Sentis;

public enum DeviceType
{
    GPU,
    CPU,
}
