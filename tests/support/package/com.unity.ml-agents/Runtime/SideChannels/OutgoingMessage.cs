using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;

namespace Unity.MLAgents.SideChannels
{
    /// <summary>Writes values one after another. A string or a list starts with its length.</summary>
    public class OutgoingMessage : IDisposable
    {
        List<byte> m_Bytes = new List<byte>();

        public void WriteBoolean(bool value) => m_Bytes.AddRange(BitConverter.GetBytes(value));
        public void WriteInt32(int value) => m_Bytes.AddRange(BitConverter.GetBytes(value));
        public void WriteFloat32(float value) => m_Bytes.AddRange(BitConverter.GetBytes(value));

        public void WriteString(string text)
        {
            WriteInt32(text.Length);
            m_Bytes.AddRange(Encoding.ASCII.GetBytes(text));
        }

        public void WriteFloatList(IList<float> values)
        {
            WriteInt32(values.Count);
            m_Bytes.AddRange(values.SelectMany(value => BitConverter.GetBytes(value)));
        }

        public void SetRawBytes(byte[] data) => m_Bytes = data.ToList();
        public void Dispose() { }

        internal byte[] ToByteArray() => m_Bytes.ToArray();
    }
}
