using System.Collections.Generic;
using UnityEngine;

namespace Unity.MLAgents.Sensors
{
    /// <summary>Where a sensor puts its numbers. An image's channels are its last axis.</summary>
    public class ObservationWriter
    {
        readonly int[] m_Shape;
        readonly float[] m_Values;

        ObservationWriter(ObservationSpec spec)
        {
            m_Shape = spec.Shape;
            m_Values = new float[spec.Size];
        }

        public float this[int index]
        {
            set => m_Values[index] = value;
        }

        public float this[int h, int w, int ch]
        {
            set => m_Values[(h * m_Shape[1] + w) * m_Shape[2] + ch] = value;
        }

        public void AddList(IList<float> data, int writeOffset = 0) => data.CopyTo(m_Values, writeOffset);

        internal static float[] Read(ISensor sensor)
        {
            var writer = new ObservationWriter(sensor.GetObservationSpec());
            sensor.Write(writer);
            return writer.m_Values;
        }
    }

    public static class ObservationWriterExtension
    {
        public static void WriteTexture(this ObservationWriter writer, Texture2D texture, bool gray)
        {
            var pixels = texture.GetPixels32();
            for (var index = 0; index < pixels.Length; index++)
            {
                var pixel = pixels[index];
                var levels = gray
                    ? new[] { (pixel.r + pixel.g + pixel.b) / 3f }
                    : new float[] { pixel.r, pixel.g, pixel.b };
                for (var channel = 0; channel < levels.Length; channel++)
                {
                    writer[texture.height - 1 - index / texture.width, index % texture.width, channel] =
                        levels[channel] / 255;
                }
            }
        }
    }
}
