using System.Collections.Generic;

namespace Unity.MLAgents.Sensors
{
    /// <summary>A varying number of rows. Those not given are zeros.</summary>
    public class BufferSensor : ISensor
    {
        readonly List<float> m_Values = new List<float>();
        readonly ObservationSpec m_Spec;
        readonly string m_Name;

        public BufferSensor(int maxNumberObs, int obsSize, string name)
        {
            m_Spec = ObservationSpec.VariableLength(maxNumberObs, obsSize);
            m_Name = name;
        }

        public void AppendObservation(float[] obs)
        {
            if (m_Values.Count < m_Spec.Size)
            {
                m_Values.AddRange(obs);
            }
        }

        public string GetName() => m_Name;
        public ObservationSpec GetObservationSpec() => m_Spec;
        public CompressionSpec GetCompressionSpec() => CompressionSpec.Default();
        public byte[] GetCompressedObservation() => null;
        public void Update() => m_Values.Clear();
        public void Reset() => m_Values.Clear();

        public int Write(ObservationWriter writer)
        {
            writer.AddList(m_Values);
            return m_Spec.Size;
        }
    }
}
