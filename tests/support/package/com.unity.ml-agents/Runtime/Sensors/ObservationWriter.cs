using System.Collections.Generic;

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
}
