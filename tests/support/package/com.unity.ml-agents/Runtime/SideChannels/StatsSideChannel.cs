using System;

namespace Unity.MLAgents.SideChannels
{
    internal class StatsSideChannel : SideChannel
    {
        const string k_StatsSideChannelDefaultId = "a1d8f7b7-cec8-50f9-b78b-d3e165a78520";

        public StatsSideChannel() => ChannelId = new Guid(k_StatsSideChannelDefaultId);

        public void Send(string key, float value, StatAggregationMethod method)
        {
            var message = new OutgoingMessage();
            message.WriteString(key);
            message.WriteFloat32(value);
            message.WriteInt32((int)method);
            QueueMessageToSend(message);
        }

        protected override void OnMessageReceived(IncomingMessage msg) { }
    }
}
