using CompatHarness;

namespace UnityEngine;

/// <summary>The same seed gives the same numbers, though not the ones that Unity gives.</summary>
public static class Random
{
    private static State s_State;

    public static int seed { get; private set; }

    public static State state
    {
        get => s_State;
        set => s_State = value;
    }

    public static float value => s_State.Numbers.Next();

    public static Vector3 insideUnitSphere
    {
        get
        {
            Vector3 point;
            do
            {
                point = new Vector3(Range(-1f, 1f), Range(-1f, 1f), Range(-1f, 1f));
            }
            while (point.sqrMagnitude > 1);
            return point;
        }
    }

    public static void InitState(int seed)
    {
        Random.seed = seed;
        s_State.Numbers = new Sequence((ulong)seed);
    }

    public static float Range(float minInclusive, float maxInclusive) => Mathf.Lerp(minInclusive, maxInclusive, value);

    public static int Range(int minInclusive, int maxExclusive) =>
        minInclusive + (int)((double)value * ((long)maxExclusive - minInclusive));

    public struct State
    {
        internal Sequence Numbers;
    }
}
