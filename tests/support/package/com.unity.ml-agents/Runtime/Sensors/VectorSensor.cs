using System.Collections.Generic;
using UnityEngine;

namespace Unity.MLAgents.Sensors
{
    /// <summary>The numbers that an agent collects by itself.</summary>
    public class VectorSensor : ISensor
    {
        readonly List<float> m_Values = new List<float>();
        readonly int m_Size;
        readonly string m_Name;

        public VectorSensor(int observationSize, string name = null)
        {
            m_Size = observationSize;
            m_Name = name ?? $"VectorSensor_size{observationSize}";
        }

        public void AddObservation(float observation) => m_Values.Add(observation);
        public void AddObservation(int observation) => m_Values.Add(observation);
        public void AddObservation(bool observation) => m_Values.Add(observation ? 1 : 0);
        public void AddObservation(IList<float> observation) => m_Values.AddRange(observation);
        public void AddObservation(Vector2 point) => AddObservation(new[] { point.x, point.y });
        public void AddObservation(Vector3 point) => AddObservation(new[] { point.x, point.y, point.z });
        public void AddObservation(Quaternion turn) => AddObservation(new[] { turn.x, turn.y, turn.z, turn.w });

        public void AddOneHotObservation(int observation, int range)
        {
            var flags = new float[range];
            flags[observation] = 1;
            AddObservation(flags);
        }

        public string GetName() => m_Name;
        public ObservationSpec GetObservationSpec() => ObservationSpec.Vector(m_Size);
        public CompressionSpec GetCompressionSpec() => CompressionSpec.Default();
        public byte[] GetCompressedObservation() => null;
        public void Update() => m_Values.Clear();
        public void Reset() => m_Values.Clear();

        public int Write(ObservationWriter writer)
        {
            writer.AddList(m_Values);
            return m_Size;
        }
    }
}
