using System;
using Unity.MLAgents.SideChannels;
using UnityEngine;

namespace Unity.MLAgents
{
    /// <summary>Connects to the trainer, and steps every agent.</summary>
    public class Academy
    {
        const string k_ApiVersion = "1.5.0";
        internal const string k_PackageVersion = "2.3.0-exp.2";
        const string k_PortCommandLineFlag = "--mlagents-port";

        static Academy s_Instance;
        bool m_HasReset;

        Academy()
        {
            SideChannelManager.RegisterSideChannel(new EngineConfigurationChannel());
            Application.quitting += () => s_Instance = null;
            new GameObject("AcademyStepper").AddComponent<AcademyStepper>();

            var arguments = Environment.GetCommandLineArgs();
            var flag = Array.LastIndexOf(arguments, k_PortCommandLineFlag);
            if (flag < 0)
            {
                return;
            }

            var port = int.Parse(arguments[flag + 1]);
            Communicator = RpcCommunicator.Connect(port, k_ApiVersion, k_PackageVersion);
            if (Communicator == null)
            {
                Debug.Log($"No trainer took the call on port {port}. Will perform inference instead.");
                return;
            }

            Communicator.ResetRequested += ResetEverything;
        }

        public event Action OnEnvironmentReset;
        public event Action<int> AgentPreStep;
        internal event Action AgentsReset;
        internal event Action AgentsCountStep;
        internal event Action AgentsObserve;
        internal event Action AgentsAct;

        public static bool IsInitialized => s_Instance != null;
        public static Academy Instance => s_Instance ??= new Academy();
        public EnvironmentParameters EnvironmentParameters { get; } = new EnvironmentParameters();
        public StatsRecorder StatsRecorder { get; } = new StatsRecorder();
        public int StepCount { get; private set; }
        public int TotalStepCount { get; private set; }
        public bool IsCommunicatorOn => Communicator != null;
        internal RpcCommunicator Communicator { get; }

        public void EnvironmentStep()
        {
            if (!m_HasReset)
            {
                ResetEverything();
            }

            AgentPreStep?.Invoke(StepCount);
            StepCount++;
            TotalStepCount++;
            AgentsCountStep?.Invoke();
            AgentsObserve?.Invoke();
            Communicator?.DecideBatch();
            AgentsAct?.Invoke();
        }

        void ResetEverything()
        {
            m_HasReset = true;
            StepCount = 0;
            OnEnvironmentReset?.Invoke();
            AgentsReset?.Invoke();
        }
    }

    internal class AcademyStepper : MonoBehaviour
    {
        void FixedUpdate() => Academy.Instance.EnvironmentStep();
    }
}
