using System;
using System.Collections.Generic;

namespace Unity.MLAgents.SideChannels
{
    /// <summary>Takes plain numbers. This package has no samplers.</summary>
    internal class EnvironmentParametersChannel : SideChannel
    {
        const string k_EnvParamsId = "534c891e-810f-11ea-a9d0-822485860400";
        const int k_PlainNumber = 0;

        public EnvironmentParametersChannel() => ChannelId = new Guid(k_EnvParamsId);

        public Dictionary<string, float> Values { get; } = new Dictionary<string, float>();
        public Dictionary<string, Action<float>> Callbacks { get; } = new Dictionary<string, Action<float>>();

        protected override void OnMessageReceived(IncomingMessage msg)
        {
            var key = msg.ReadString();
            if (msg.ReadInt32() != k_PlainNumber)
            {
                return;
            }

            Values[key] = msg.ReadFloat32();
            if (Callbacks.TryGetValue(key, out var callback))
            {
                callback(Values[key]);
            }
        }
    }
}
