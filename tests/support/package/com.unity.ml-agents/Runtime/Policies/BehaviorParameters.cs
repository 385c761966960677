using System;
using Unity.MLAgents.Actuators;
using UnityEngine;

namespace Unity.MLAgents.Policies
{
    public enum BehaviorType
    {
        Default,
        HeuristicOnly,
        InferenceOnly,
    }

    /// <summary>The sizes of what an agent observes and does.</summary>
    [Serializable]
    public class BrainParameters
    {
        public int VectorObservationSize = 1;
        public int NumStackedVectorObservations = 1;

        [SerializeField] ActionSpec m_ActionSpec;

        public ActionSpec ActionSpec
        {
            get => m_ActionSpec;
            set => m_ActionSpec = value;
        }
    }

    /// <summary>Which behaviour an agent has.</summary>
    public class BehaviorParameters : MonoBehaviour
    {
        public int TeamId;

        [SerializeField] BrainParameters m_BrainParameters = new BrainParameters();
        [SerializeField] string m_BehaviorName = "Unnamed";
        [SerializeField] BehaviorType m_BehaviorType = BehaviorType.Default;

        public BrainParameters BrainParameters => m_BrainParameters;
        public BehaviorType BehaviorType => m_BehaviorType;
        public string BehaviorName => m_BehaviorName;
        public string FullyQualifiedBehaviorName => $"{m_BehaviorName}?team={TeamId}";
    }
}
