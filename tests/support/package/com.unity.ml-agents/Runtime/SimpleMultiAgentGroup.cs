using System.Collections.Generic;

namespace Unity.MLAgents
{
    /// <summary>Agents that share rewards, and end their episodes together.</summary>
    public class SimpleMultiAgentGroup
    {
        static int s_LastId;

        readonly int m_Id = ++s_LastId;
        readonly List<Agent> m_Members = new List<Agent>();

        public int GetId() => m_Id;
        public void AddGroupReward(float reward) => m_Members.ForEach(agent => agent.Info.groupReward += reward);
        public void SetGroupReward(float reward) => m_Members.ForEach(agent => agent.Info.groupReward = reward);
        public void EndGroupEpisode() => m_Members.ForEach(agent => agent.EndEpisode());
        public void GroupEpisodeInterrupted() => m_Members.ForEach(agent => agent.EpisodeInterrupted());

        public void RegisterAgent(Agent agent)
        {
            if (agent.Info.groupId != m_Id)
            {
                m_Members.Add(agent);
                agent.Info.groupId = m_Id;
                agent.Left += UnregisterAgent;
            }
        }

        public void UnregisterAgent(Agent agent)
        {
            if (m_Members.Remove(agent))
            {
                agent.Info.groupId = 0;
                agent.Left -= UnregisterAgent;
            }
        }
    }
}
