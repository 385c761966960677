namespace Unity.Sentis;

public enum DataType
{
    Float,
    Int,
}
