namespace Unity.Mathematics;

/// <summary>A library points at these wherever it might hold 16-bit weights, which no trainer writes.</summary>
#pragma warning disable CS8981 // Unity's own name has only small letters.
public struct half
{
    public ushort value;
}
