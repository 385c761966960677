using System;
using System.Collections.Generic;

namespace Unity.MLAgents.SideChannels
{
    /// <summary>Messages that travel beside the steps.</summary>
    public abstract class SideChannel
    {
        public Guid ChannelId { get; protected set; }
        internal List<byte[]> Outbox { get; } = new List<byte[]>();

        internal void Receive(byte[] payload) => OnMessageReceived(new IncomingMessage(payload));

        protected abstract void OnMessageReceived(IncomingMessage msg);

        protected void QueueMessageToSend(OutgoingMessage msg) => Outbox.Add(msg.ToByteArray());
    }
}
