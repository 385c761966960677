using System;

namespace Unity.Mathematics;

#pragma warning disable CS8981 // Unity's own name has only small letters.
public static class math
{
    public enum ShuffleComponent
    {
        LeftX,
        LeftY,
        LeftZ,
        LeftW,
        RightX,
        RightY,
        RightZ,
        RightW,
    }

    public static float4 shuffle(
        float4 left, float4 right, ShuffleComponent x, ShuffleComponent y, ShuffleComponent z, ShuffleComponent w)
    {
        ReadOnlySpan<float> both = [left.x, left.y, left.z, left.w, right.x, right.y, right.z, right.w];
        return new(both[(int)x], both[(int)y], both[(int)z], both[(int)w]);
    }

    public static float4 max(float4 x, float4 y) => new(max(x.x, y.x), max(x.y, y.y), max(x.z, y.z), max(x.w, y.w));

    public static int min(int x, int y) => Math.Min(x, y);

    public static float min(float x, float y) => float.IsNaN(y) || x < y ? x : y;

    public static int max(int x, int y) => Math.Max(x, y);

    public static float max(float x, float y) => float.IsNaN(y) || x > y ? x : y;

    public static int clamp(int valueToClamp, int lowerBound, int upperBound) =>
        max(lowerBound, min(upperBound, valueToClamp));

    public static float clamp(float valueToClamp, float lowerBound, float upperBound) =>
        max(lowerBound, min(upperBound, valueToClamp));

    public static int abs(int x) => Math.Abs(x);

    public static float abs(float x) => Math.Abs(x);

    public static float sign(float x) => x > 0 ? 1 : x < 0 ? -1 : 0;

    public static float mad(float mulA, float mulB, float addC) => (mulA * mulB) + addC;

    public static float select(float falseValue, float trueValue, bool test) => test ? trueValue : falseValue;

    public static bool isnan(float x) => float.IsNaN(x);

    public static int asint(float x) => BitConverter.SingleToInt32Bits(x);

    public static uint asuint(float x) => BitConverter.SingleToUInt32Bits(x);

    public static float asfloat(int x) => BitConverter.Int32BitsToSingle(x);

    public static float asfloat(uint x) => BitConverter.UInt32BitsToSingle(x);

    public static float rcp(float x) => 1 / x;

    public static float fmod(float x, float y) => x % y;

    public static float floor(float x) => MathF.Floor(x);

    public static float ceil(float x) => MathF.Ceiling(x);

    public static float round(float x) => MathF.Round(x);

    public static float sqrt(float x) => MathF.Sqrt(x);

    public static float pow(float x, float y) => MathF.Pow(x, y);

    public static float exp(float x) => MathF.Exp(x);

    public static float log(float x) => MathF.Log(x);

    public static float tanh(float x) => MathF.Tanh(x);
}
