using System;
using System.Linq;
using UnityEngine;

// Ray and grid sensors for our own small package, under the names by which `echo` knows that a package has them.
namespace Unity.MLAgents.Sensors
{
    public struct RayPerceptionInput { }

    public class OneHotGridSensor { }

    public abstract class LookingSensor : SensorComponent, ISensor
    {
        public string m_SensorName;
        public string[] m_DetectableTags;
        public int m_ObservationStacks;

        float[] m_Seen;

        public override ISensor[] CreateSensors() =>
            new[] { m_ObservationStacks > 1 ? new StackingSensor(this, m_ObservationStacks) : (ISensor)this };

        public string GetName() => m_SensorName;
        public abstract ObservationSpec GetObservationSpec();
        public CompressionSpec GetCompressionSpec() => CompressionSpec.Default();
        public byte[] GetCompressedObservation() => null;
        void ISensor.Update() => m_Seen = Look();
        void ISensor.Reset() { }

        public int Write(ObservationWriter writer)
        {
            writer.AddList(m_Seen);
            return m_Seen.Length;
        }

        protected abstract float[] Look();

        protected float[] Flags(Collider found) =>
            Array.ConvertAll(m_DetectableTags, tag => found != null && found.CompareTag(tag) ? 1f : 0f);
    }

    public class RayPerceptionSensorComponent3D : LookingSensor
    {
        public float m_SphereCastRadius;
        public float m_RayLength;

        static readonly int[] s_Turns = { 0, 40, -40, 80, -80 };

        public override ObservationSpec GetObservationSpec() =>
            ObservationSpec.Vector(s_Turns.Length * (m_DetectableTags.Length + 2));

        protected override float[] Look() => s_Turns.SelectMany(turn =>
        {
            var direction = Quaternion.AngleAxis(turn, Vector3.up) * transform.forward;
            var isHit = Physics.SphereCast(transform.position, m_SphereCastRadius, direction, out var hit, m_RayLength);
            return Flags(hit.collider).Append(isHit ? 0 : 1).Append(isHit ? hit.distance / m_RayLength : 1);
        }).ToArray();
    }

    public class GridSensorComponent : LookingSensor
    {
        public override ObservationSpec GetObservationSpec() => ObservationSpec.Visual(3, 3, m_DetectableTags.Length);

        protected override float[] Look() => Enumerable.Range(0, 9).SelectMany(cell =>
        {
            var found = new Collider[1];
            var centre = transform.TransformPoint(new Vector3(1 - cell / 3, 0, cell % 3 - 1));
            Physics.OverlapBoxNonAlloc(centre, Vector3.one / 2, found, transform.rotation);
            return Flags(found[0]);
        }).ToArray();
    }
}
