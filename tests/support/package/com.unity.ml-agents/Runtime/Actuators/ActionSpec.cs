using System;
using UnityEngine;

namespace Unity.MLAgents.Actuators
{
    /// <summary>How many continuous actions an agent has, and the size of each discrete branch.</summary>
    [Serializable]
    public struct ActionSpec
    {
        public int[] BranchSizes;

        [SerializeField] int m_NumContinuousActions;

        public ActionSpec(int numContinuousActions = 0, int[] discreteBranchSizes = null)
        {
            m_NumContinuousActions = numContinuousActions;
            BranchSizes = discreteBranchSizes ?? new int[0];
        }

        public int NumContinuousActions => m_NumContinuousActions;
        public int NumDiscreteActions => BranchSizes?.Length ?? 0;
    }
}
