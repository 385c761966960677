using System;
using System.Linq;
using BitOperations = System.Numerics.BitOperations;

namespace UnityEngine;

public static class Mathf
{
    public const float PI = MathF.PI;
    public const float Infinity = float.PositiveInfinity;
    public const float NegativeInfinity = float.NegativeInfinity;
    public const float Deg2Rad = PI / 180;
    public const float Rad2Deg = 180 / PI;
    public const float Epsilon = float.Epsilon;

    public static float Abs(float f) => Math.Abs(f);

    public static int Abs(int value) => Math.Abs(value);

    public static float Sign(float f) => f >= 0 ? 1 : -1;

    public static float Min(float a, float b) => a < b ? a : b;

    public static int Min(int a, int b) => Math.Min(a, b);

    public static float Min(params float[] values) => values.DefaultIfEmpty().Min();

    public static int Min(params int[] values) => values.DefaultIfEmpty().Min();

    public static float Max(float a, float b) => a > b ? a : b;

    public static int Max(int a, int b) => Math.Max(a, b);

    public static float Max(params float[] values) => values.DefaultIfEmpty().Max();

    public static int Max(params int[] values) => values.DefaultIfEmpty().Max();

    public static float Clamp(float value, float min, float max) => value < min ? min : Min(max, value);

    public static int Clamp(int value, int min, int max) => value < min ? min : Min(max, value);

    public static float Clamp01(float value) => Clamp(value, 0, 1);

    public static float Lerp(float a, float b, float t) => a + ((b - a) * Clamp01(t));

    public static float InverseLerp(float a, float b, float value) => a == b ? 0 : Clamp01((value - a) / (b - a));

    public static float Repeat(float t, float length) => Clamp(t - (Floor(t / length) * length), 0, length);

    public static bool Approximately(float a, float b) => Abs(b - a) < Max(1e-6f * Max(Abs(a), Abs(b)), Epsilon * 8);

    public static float Floor(float f) => MathF.Floor(f);

    public static float Ceil(float f) => MathF.Ceiling(f);

    public static float Round(float f) => MathF.Round(f);

    public static int FloorToInt(float f) => (int)Floor(f);

    public static int CeilToInt(float f) => (int)Ceil(f);

    public static int RoundToInt(float f) => (int)Round(f);

    public static int ClosestPowerOfTwo(int value)
    {
        var above = (int)BitOperations.RoundUpToPowerOf2((uint)value);
        return value - (above / 2) < above - value ? above / 2 : above;
    }

    public static float Sqrt(float f) => MathF.Sqrt(f);

    public static float Pow(float f, float p) => MathF.Pow(f, p);

    public static float Exp(float power) => MathF.Exp(power);

    public static float Log(float f) => MathF.Log(f);

    public static float Sin(float f) => MathF.Sin(f);

    public static float Cos(float f) => MathF.Cos(f);

    public static float Tan(float f) => MathF.Tan(f);

    public static float Asin(float f) => MathF.Asin(f);

    public static float Acos(float f) => MathF.Acos(f);

    public static float Atan2(float y, float x) => MathF.Atan2(y, x);
}
