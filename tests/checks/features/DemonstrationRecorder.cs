using System.Collections.Generic;
using System.IO;
using Google.Protobuf;
using Unity.MLAgents.Actuators;
using Unity.MLAgents.CommunicatorObjects;
using Unity.MLAgents.Policies;
using Unity.MLAgents.Sensors;
using UnityEngine;

namespace Unity.MLAgents.Demonstrations
{
    /// <summary>Writes a demonstration: metadata in the first 33 bytes, the brain, and then each step.</summary>
    public class DemonstrationWriter
    {
        internal static void Write(string path, BrainParametersProto brain, List<AgentInfoActionPairProto> steps)
        {
            using (var file = File.Create(path))
            {
                new DemonstrationMetaProto { ApiVersion = 1, NumberSteps = steps.Count }.WriteDelimitedTo(file);
                file.Position = 33;
                brain.WriteDelimitedTo(file);
                steps.ForEach(step => step.WriteDelimitedTo(file));
            }
        }
    }

    /// <summary>Keeps what its agent reports. The tests add it to their package, with a call from Agent.</summary>
    public class DemonstrationRecorder : MonoBehaviour
    {
        public bool Record;
        public string DemonstrationName;
        public string DemonstrationDirectory;

        readonly List<AgentInfoActionPairProto> m_Steps = new List<AgentInfoActionPairProto>();

        internal void Add(AgentInfo info, List<ISensor> sensors, ActionBuffers actions)
        {
            if (Record)
            {
                var action = new AgentActionProto
                {
                    ContinuousActions = { actions.ContinuousActions },
                    DiscreteActions = { actions.DiscreteActions },
                };
                m_Steps.Add(new AgentInfoActionPairProto { AgentInfo = info.ToAgentInfoProto(sensors), ActionInfo = action });
            }
        }

        public void Close()
        {
            var brain = GetComponent<BehaviorParameters>().BrainParameters.ActionSpec.ToBrainParametersProto(DemonstrationName);
            Directory.CreateDirectory(DemonstrationDirectory);
            DemonstrationWriter.Write($"{DemonstrationDirectory}/{DemonstrationName}.demo", brain, m_Steps);
        }
    }
}
