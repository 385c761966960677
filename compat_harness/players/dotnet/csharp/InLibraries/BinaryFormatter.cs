using System.Collections.Generic;
using System.IO;

// Sentis 1 saves a model with this class, which .NET has removed. Only a type in the library's own assembly outranks
// what is left of it, so this file is compiled into that assembly, as C# 9.
namespace System.Runtime.Serialization.Formatters.Binary
{
    /// <summary>An asset never leaves the process, so the stream gets only an object's number.</summary>
    internal sealed class BinaryFormatter
    {
        private static readonly List<object> s_Saved = new();

        public void Serialize(Stream serializationStream, object graph)
        {
            serializationStream.Write(BitConverter.GetBytes(s_Saved.Count));
            s_Saved.Add(graph);
        }

        public object Deserialize(Stream serializationStream) =>
            s_Saved[new BinaryReader(serializationStream).ReadInt32()];
    }
}
