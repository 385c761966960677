namespace UnityEngine;

public struct Color32(byte r, byte g, byte b, byte a)
{
    public byte r = r;
    public byte g = g;
    public byte b = b;
    public byte a = a;

    public static implicit operator Color32(Color c) => new(ToByte(c.r), ToByte(c.g), ToByte(c.b), ToByte(c.a));

    public static implicit operator Color(Color32 c) => new(c.r / 255f, c.g / 255f, c.b / 255f, c.a / 255f);

    private static byte ToByte(float value) => (byte)Mathf.Round(Mathf.Clamp01(value) * 255);
}
