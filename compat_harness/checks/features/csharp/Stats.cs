using System.Linq;

namespace CompatHarness.Features;

/// <summary>Sends two values of each stat on every step. findings.py says what the trainer must make of them.</summary>
internal static class Stats
{
    public static void Send(string[] kinds)
    {
#if HAS_StatsRecorder
        Add("stats", "Features/Average", StatAggregationMethod.Average);
        Add("stats", "Features/Most recent", StatAggregationMethod.MostRecent);
#if HAS_StatAggregationMethod_Sum
        Add("summed stats", "Features/Sum", StatAggregationMethod.Sum);
#endif
#if HAS_StatAggregationMethod_Histogram
        Add("histograms", "Features/Histogram", StatAggregationMethod.Histogram);
#endif

        void Add(string kind, string key, StatAggregationMethod method)
        {
            if (kinds.Contains(kind))
            {
                Academy.Instance.StatsRecorder.Add(key, -1, method);
                Academy.Instance.StatsRecorder.Add(key, 4, method);
            }
        }
#endif
    }
}
