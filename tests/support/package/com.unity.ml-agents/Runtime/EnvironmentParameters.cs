using System;
using Unity.MLAgents.SideChannels;

namespace Unity.MLAgents
{
    /// <summary>Numbers that the trainer sets by name.</summary>
    public sealed class EnvironmentParameters
    {
        readonly EnvironmentParametersChannel m_Channel = new EnvironmentParametersChannel();

        internal EnvironmentParameters() => SideChannelManager.RegisterSideChannel(m_Channel);

        public float GetWithDefault(string key, float defaultValue) =>
            m_Channel.Values.TryGetValue(key, out var value) ? value : defaultValue;

        public void RegisterCallback(string key, Action<float> action) => m_Channel.Callbacks[key] = action;
    }
}
