using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;

namespace Unity.MLAgents.SideChannels
{
    /// <summary>Reads values in the order they were written. Past the end, each read gives its default.</summary>
    public class IncomingMessage : IDisposable
    {
        readonly byte[] m_Bytes;
        readonly BinaryReader m_Reader;

        public IncomingMessage(byte[] data)
        {
            m_Bytes = data;
            m_Reader = new BinaryReader(new MemoryStream(data));
        }

        bool IsUsedUp => m_Reader.BaseStream.Position == m_Bytes.Length;

        public bool ReadBoolean(bool defaultValue = false) => IsUsedUp ? defaultValue : m_Reader.ReadBoolean();
        public int ReadInt32(int defaultValue = 0) => IsUsedUp ? defaultValue : m_Reader.ReadInt32();
        public float ReadFloat32(float defaultValue = 0) => IsUsedUp ? defaultValue : m_Reader.ReadSingle();

        public string ReadString(string defaultValue = null) =>
            IsUsedUp ? defaultValue : Encoding.ASCII.GetString(m_Reader.ReadBytes(ReadInt32()));

        public IList<float> ReadFloatList(IList<float> defaultValue = null) =>
            IsUsedUp ? defaultValue : Enumerable.Range(0, ReadInt32()).Select(_ => ReadFloat32()).ToList();

        public byte[] GetRawBytes() => m_Bytes;
        public void Dispose() => m_Reader.Dispose();
    }
}
