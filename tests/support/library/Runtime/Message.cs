using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;

namespace Unity.Barracuda
{
    /// <summary>The fields of a protobuf message, by their numbers. Whole numbers are skipped.</summary>
    public class Message
    {
        readonly List<(int Number, byte[] Content)> m_Fields = new List<(int, byte[])>();

        public Message(byte[] bytes)
        {
            var place = 0;
            while (place < bytes.Length)
            {
                var tag = Whole(bytes, ref place);
                var size = tag % 8 == 5 ? 4 : Whole(bytes, ref place);
                if (tag % 8 != 0)
                {
                    m_Fields.Add((tag / 8, bytes.Skip(place).Take(size).ToArray()));
                    place += size;
                }
            }
        }

        public Message[] Parts(int number) => All(number).Select(bytes => new Message(bytes)).ToArray();
        public string[] Texts(int number) => All(number).Select(bytes => Encoding.UTF8.GetString(bytes)).ToArray();

        public float[] Floats(int number) => All(number)
            .SelectMany(bytes => Enumerable.Range(0, bytes.Length / 4).Select(at => BitConverter.ToSingle(bytes, 4 * at)))
            .ToArray();

        IEnumerable<byte[]> All(int number) => m_Fields.Where(each => each.Number == number).Select(each => each.Content);

        static int Whole(byte[] bytes, ref int place)
        {
            long value = 0;
            for (var shift = 0; shift == 0 || bytes[place - 1] >= 128; shift += 7)
            {
                value |= (long)(bytes[place++] & 127) << shift;
            }

            return (int)value;
        }
    }
}
