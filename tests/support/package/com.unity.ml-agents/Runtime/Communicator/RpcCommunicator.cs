using System;
using System.Collections.Generic;
using System.Linq;
using Google.Protobuf;
using Grpc.Core;
using Unity.MLAgents.Actuators;
using Unity.MLAgents.CommunicatorObjects;
using Unity.MLAgents.Sensors;
using Unity.MLAgents.SideChannels;
using UnityEngine;

namespace Unity.MLAgents
{
    /// <summary>Gathers what agents report in a step, and trades it for their actions.</summary>
    internal class RpcCommunicator
    {
        const int k_Continue = 200;

        readonly UnityToExternalProto.UnityToExternalProtoClient m_Client;
        // The harness reads how episodes end from this name, and from how it is filled.
        readonly Dictionary<string, List<int>> m_OrderedAgentsRequestingDecisions = new Dictionary<string, List<int>>();
        readonly Dictionary<int, ActionBuffers> m_Actions = new Dictionary<int, ActionBuffers>();
        readonly UnityRLOutputProto m_Step = new UnityRLOutputProto();
        UnityRLInitializationOutputProto m_NewBehaviors;
        bool m_IsClosed;

        RpcCommunicator(int port)
        {
            var channel = new Channel($"localhost:{port}", ChannelCredentials.Insecure);
            m_Client = new UnityToExternalProto.UnityToExternalProtoClient(channel);
        }

        public event Action ResetRequested;

        /// <summary>Shakes hands, and waits for the first reset. Gives null if the trainer does not go on.</summary>
        public static RpcCommunicator Connect(int port, string protocol, string packageVersion)
        {
            var hello = new UnityRLInitializationOutputProto
            {
                Name = "AcademySingleton",
                CommunicationVersion = protocol,
                PackageVersion = packageVersion,
                Capabilities = new UnityRLCapabilities().Proto,
            };
            var communicator = new RpcCommunicator(port);
            var trainer = communicator.Exchange(new UnityOutputProto { RlInitializationOutput = hello });
            var reset = communicator.Exchange(null);
            if (trainer == null || reset == null)
            {
                return null;
            }

            UnityEngine.Random.InitState(trainer.RlInitializationInput.Seed);
            SideChannelManager.Deliver(reset.RlInput.SideChannel.ToByteArray());
            return communicator;
        }

        public void PutObservations(string behaviorName, ActionSpec spec, AgentInfo info, List<ISensor> sensors)
        {
            if (!m_Step.AgentInfos.ContainsKey(behaviorName))
            {
                m_Step.AgentInfos[behaviorName] = new UnityRLOutputProto.Types.ListAgentInfoProto();
                m_OrderedAgentsRequestingDecisions[behaviorName] = new List<int>();
                m_NewBehaviors ??= new UnityRLInitializationOutputProto();
                m_NewBehaviors.BrainParameters.Add(spec.ToBrainParametersProto(behaviorName));
            }

            m_Step.AgentInfos[behaviorName].Value.Add(info.ToAgentInfoProto(sensors));
            if (!info.done)
            {
                m_OrderedAgentsRequestingDecisions[behaviorName].Add(info.id);
            }
        }

        public void DecideBatch()
        {
            if (m_Step.AgentInfos.Values.All(agents => agents.Value.Count == 0))
            {
                return;
            }

            m_Step.SideChannel = ByteString.CopyFrom(SideChannelManager.Collect());
            var reply = Exchange(new UnityOutputProto { RlOutput = m_Step, RlInitializationOutput = m_NewBehaviors })?.RlInput;
            m_NewBehaviors = null;
            foreach (var agents in m_Step.AgentInfos.Values)
            {
                agents.Value.Clear();
            }

            if (reply == null || reply.Command == CommandProto.Quit)
            {
                m_IsClosed = true;
                Application.Quit();
                return;
            }

            SideChannelManager.Deliver(reply.SideChannel.ToByteArray());
            KeepActions(reply);
            if (reply.Command == CommandProto.Reset)
            {
                ResetRequested?.Invoke();
            }
        }

        public ActionBuffers? TakeActions(int agentId)
        {
            if (!m_Actions.TryGetValue(agentId, out var actions))
            {
                return null;
            }

            m_Actions.Remove(agentId);
            return actions;
        }

        void KeepActions(UnityRLInputProto reply)
        {
            foreach (var waiting in m_OrderedAgentsRequestingDecisions)
            {
                if (reply.AgentActions.TryGetValue(waiting.Key, out var actions))
                {
                    for (var place = 0; place < waiting.Value.Count; place++)
                    {
                        m_Actions[waiting.Value[place]] = actions.Value[place].ToActionBuffers();
                    }
                }

                waiting.Value.Clear();
            }
        }

        UnityInputProto Exchange(UnityOutputProto output)
        {
            if (m_IsClosed)
            {
                return null;
            }

            try
            {
                var header = new HeaderProto { Status = k_Continue };
                var reply = m_Client.Exchange(new UnityMessageProto { Header = header, UnityOutput = output });
                m_IsClosed = reply.Header.Status != k_Continue;
                return m_IsClosed ? null : reply.UnityInput;
            }
            catch (RpcException)
            {
                m_IsClosed = true;
                return null;
            }
        }
    }
}
