using System.Linq;

namespace Unity.MLAgents.Actuators
{
    public interface IDiscreteActionMask
    {
        void SetActionEnabled(int branch, int actionIndex, bool isEnabled);
    }

    /// <summary>One flag for each action, branch after branch.</summary>
    internal class DiscreteActionMask : IDiscreteActionMask
    {
        readonly int[] m_Branches;

        public DiscreteActionMask(int[] branches)
        {
            m_Branches = branches ?? new int[0];
            Forbidden = new bool[m_Branches.Sum()];
        }

        public bool[] Forbidden { get; }

        public void SetActionEnabled(int branch, int actionIndex, bool isEnabled) =>
            Forbidden[m_Branches.Take(branch).Sum() + actionIndex] = !isEnabled;
    }
}
