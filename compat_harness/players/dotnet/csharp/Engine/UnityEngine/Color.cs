using System;

namespace UnityEngine;

[Serializable]
public struct Color(float r, float g, float b, float a = 1)
{
    public float r = r;
    public float g = g;
    public float b = b;
    public float a = a;

    public static Color black => new(0, 0, 0);

    public static Color white => new(1, 1, 1);

    public static Color red => new(1, 0, 0);

    public static Color green => new(0, 1, 0);

    public static Color blue => new(0, 0, 1);

    public static Color cyan => new(0, 1, 1);

    public static Color magenta => new(1, 0, 1);

    public static Color yellow => new(1, 235f / 255, 4f / 255);

    public float this[int index]
    {
        readonly get => (new[] { r, g, b, a })[index];
        set
        {
            float[] channels = [r, g, b, a];
            channels[index] = value;
            this = new Color(channels[0], channels[1], channels[2], channels[3]);
        }
    }
}
