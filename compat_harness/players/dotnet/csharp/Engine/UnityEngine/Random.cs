namespace UnityEngine;

/// <summary>The same seed gives the same numbers, though not the ones that Unity gives.</summary>
public static class Random
{
    private static System.Random s_Source = new(0);

    public static int seed { get; private set; }

    public static float value => s_Source.NextSingle();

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
        s_Source = new System.Random(seed);
    }

    public static float Range(float minInclusive, float maxInclusive) => Mathf.Lerp(minInclusive, maxInclusive, value);

    public static int Range(int minInclusive, int maxExclusive) =>
        minInclusive + (int)(s_Source.NextDouble() * ((long)maxExclusive - minInclusive));
}
