using System.Collections;
using System.Collections.Generic;

namespace Unity.MLAgents.Actuators
{
    /// <summary>The actions of one decision.</summary>
    public readonly struct ActionBuffers
    {
        public ActionBuffers(float[] continuousActions, int[] discreteActions)
        {
            ContinuousActions = new ActionSegment<float>(continuousActions);
            DiscreteActions = new ActionSegment<int>(discreteActions);
        }

        public ActionSegment<float> ContinuousActions { get; }
        public ActionSegment<int> DiscreteActions { get; }

        internal static ActionBuffers Zeros(ActionSpec spec) =>
            new ActionBuffers(new float[spec.NumContinuousActions], new int[spec.NumDiscreteActions]);
    }

    public readonly struct ActionSegment<T> : IEnumerable<T>
        where T : struct
    {
        public ActionSegment(T[] actionArray) => Array = actionArray;

        public T[] Array { get; }
        public int Length => Array.Length;

        public T this[int index]
        {
            get => Array[index];
            set => Array[index] = value;
        }

        public IEnumerator<T> GetEnumerator() => ((IEnumerable<T>)Array).GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }
}
