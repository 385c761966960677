using System.Collections.Generic;
using System.Linq;

namespace Unity.MLAgents.Sensors
{
    /// <summary>Another sensor's latest observations, oldest first along its last axis. It sends no PNGs.</summary>
    public class StackingSensor : ISensor
    {
        readonly ISensor m_Inner;
        readonly int m_Depth;
        List<float[]> m_Frames;

        public StackingSensor(ISensor wrapped, int numStackedObservations)
        {
            m_Inner = wrapped;
            m_Depth = numStackedObservations;
            Forget();
        }

        public string GetName() => $"StackingSensor_size{m_Depth}_{m_Inner.GetName()}";
        public CompressionSpec GetCompressionSpec() => CompressionSpec.Default();
        public byte[] GetCompressedObservation() => null;

        public ObservationSpec GetObservationSpec()
        {
            var inner = m_Inner.GetObservationSpec();
            var shape = inner.Shape.ToArray();
            shape[shape.Length - 1] *= m_Depth;
            return new ObservationSpec(shape, inner.DimensionProperties);
        }

        public void Update() => m_Inner.Update();

        public void Reset()
        {
            m_Inner.Reset();
            Forget();
        }

        public int Write(ObservationWriter writer)
        {
            m_Frames.RemoveAt(0);
            m_Frames.Add(ObservationWriter.Read(m_Inner));

            var inner = m_Inner.GetObservationSpec();
            var width = inner.Shape.Last();
            var values = new List<float>();
            for (var start = 0; start < inner.Size; start += width)
            {
                m_Frames.ForEach(frame => values.AddRange(frame.Skip(start).Take(width)));
            }

            writer.AddList(values);
            return values.Count;
        }

        void Forget() => m_Frames = Enumerable.Repeat(new float[m_Inner.GetObservationSpec().Size], m_Depth).ToList();
    }
}
