using UnityEngine;

namespace Unity.MLAgents
{
    /// <summary>Asks for a decision at a fixed period.</summary>
    public class DecisionRequester : MonoBehaviour
    {
        public int DecisionPeriod = 5;
        public bool TakeActionsBetweenDecisions = true;

        void Awake() => Academy.Instance.AgentPreStep += Ask;

        void OnDestroy() => Academy.Instance.AgentPreStep -= Ask;

        void Ask(int step)
        {
            var agent = GetComponent<Agent>();
            if (step % DecisionPeriod == 0)
            {
                agent.RequestDecision();
            }
            else if (TakeActionsBetweenDecisions)
            {
                agent.RequestAction();
            }
        }
    }
}
