using UnityEngine;

namespace Unity.MLAgents.Sensors
{
    public interface ISensor
    {
        string GetName();
        ObservationSpec GetObservationSpec();
        CompressionSpec GetCompressionSpec();
        int Write(ObservationWriter writer);
        byte[] GetCompressedObservation();
        void Update();
        void Reset();
    }

    /// <summary>Gives its sensors to the agent on the same object.</summary>
    public abstract class SensorComponent : MonoBehaviour
    {
        public abstract ISensor[] CreateSensors();
    }
}
