using Unity.MLAgents.SideChannels;

namespace Unity.MLAgents
{
    public enum StatAggregationMethod
    {
        Average = 0,
        MostRecent = 1,
        Sum = 2,
        Histogram = 3,
    }

    /// <summary>Sends the game's own figures to the trainer.</summary>
    public sealed class StatsRecorder
    {
        readonly StatsSideChannel m_Channel = new StatsSideChannel();

        internal StatsRecorder() => SideChannelManager.RegisterSideChannel(m_Channel);

        public void Add(string key, float value, StatAggregationMethod aggregationMethod = StatAggregationMethod.Average) =>
            m_Channel.Send(key, value, aggregationMethod);
    }
}
