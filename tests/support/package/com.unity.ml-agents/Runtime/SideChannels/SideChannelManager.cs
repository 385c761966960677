using System;
using System.Collections.Generic;
using System.IO;

namespace Unity.MLAgents.SideChannels
{
    /// <summary>Frames every channel's messages: the channel's id, a length, then the payload.</summary>
    public static class SideChannelManager
    {
        static readonly Dictionary<Guid, SideChannel> s_Channels = new Dictionary<Guid, SideChannel>();
        static readonly List<(Guid Id, byte[] Payload)> s_Undelivered = new List<(Guid, byte[])>();

        public static void RegisterSideChannel(SideChannel sideChannel)
        {
            s_Channels.Add(sideChannel.ChannelId, sideChannel);
            DeliverToKnownChannels();
        }

        public static void UnregisterSideChannel(SideChannel sideChannel) => s_Channels.Remove(sideChannel.ChannelId);

        internal static byte[] Collect()
        {
            var frames = new MemoryStream();
            var writer = new BinaryWriter(frames);
            foreach (var channel in s_Channels.Values)
            {
                foreach (var payload in channel.Outbox)
                {
                    writer.Write(channel.ChannelId.ToByteArray());
                    writer.Write(payload.Length);
                    writer.Write(payload);
                }

                channel.Outbox.Clear();
            }

            return frames.ToArray();
        }

        /// <summary>A message for an unknown channel waits until the next exchange, in case one is registered.</summary>
        internal static void Deliver(byte[] frames)
        {
            s_Undelivered.Clear();
            var reader = new BinaryReader(new MemoryStream(frames));
            while (reader.BaseStream.Position < frames.Length)
            {
                var id = new Guid(reader.ReadBytes(16));
                s_Undelivered.Add((id, reader.ReadBytes(reader.ReadInt32())));
            }

            DeliverToKnownChannels();
        }

        static void DeliverToKnownChannels()
        {
            foreach (var message in s_Undelivered.FindAll(waiting => s_Channels.ContainsKey(waiting.Id)))
            {
                s_Undelivered.Remove(message);
                s_Channels[message.Id].Receive(message.Payload);
            }
        }
    }
}
