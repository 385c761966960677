using System;
using System.Collections.Generic;

namespace Unity.MLAgents.SideChannels
{
    /// <summary>Carries a game's own bytes, both ways.</summary>
    public class RawBytesChannel : SideChannel
    {
        readonly List<byte[]> m_Inbox = new List<byte[]>();

        public RawBytesChannel(Guid channelId) => ChannelId = channelId;

        public void SendRawBytes(byte[] data)
        {
            var message = new OutgoingMessage();
            message.SetRawBytes(data);
            QueueMessageToSend(message);
        }

        public IList<byte[]> GetAndClearReceivedMessages()
        {
            var received = m_Inbox.ToArray();
            m_Inbox.Clear();
            return received;
        }

        protected override void OnMessageReceived(IncomingMessage msg) => m_Inbox.Add(msg.GetRawBytes());
    }
}
