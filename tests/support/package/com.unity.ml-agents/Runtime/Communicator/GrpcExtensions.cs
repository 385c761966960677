using System.Collections.Generic;
using System.Linq;
using Google.Protobuf;
using Unity.MLAgents.Actuators;
using Unity.MLAgents.CommunicatorObjects;
using Unity.MLAgents.Sensors;

namespace Unity.MLAgents
{
    /// <summary>Turns the package's values into messages, and back.</summary>
    internal static class GrpcExtensions
    {
        public static AgentInfoProto ToAgentInfoProto(this AgentInfo info, IEnumerable<ISensor> sensors) => new AgentInfoProto
        {
            Id = info.id,
            GroupId = info.groupId,
            Reward = info.reward,
            GroupReward = info.groupReward,
            Done = info.done,
            MaxStepReached = info.maxStepReached,
            ActionMask = { info.forbidden },
            Observations = { sensors.Select(ToObservationProto) },
        };

        public static BrainParametersProto ToBrainParametersProto(this ActionSpec spec, string name) => new BrainParametersProto
        {
            BrainName = name,
            IsTraining = true,
            ActionSpec = new ActionSpecProto
            {
                NumContinuousActions = spec.NumContinuousActions,
                NumDiscreteActions = spec.NumDiscreteActions,
                DiscreteBranchSizes = { spec.BranchSizes ?? new int[0] },
            },
        };

        public static ActionBuffers ToActionBuffers(this AgentActionProto action) =>
            new ActionBuffers(action.ContinuousActions.ToArray(), action.DiscreteActions.ToArray());

        static ObservationProto ToObservationProto(ISensor sensor)
        {
            var spec = sensor.GetObservationSpec();
            var compression = sensor.GetCompressionSpec();
            var observation = new ObservationProto
            {
                Name = sensor.GetName(),
                Shape = { spec.Shape },
                DimensionProperties = { spec.DimensionProperties.Select(property => (int)property) },
            };
            if (compression.SensorCompressionType == SensorCompressionType.None)
            {
                observation.FloatData = new ObservationProto.Types.FloatData { Data = { ObservationWriter.Read(sensor) } };
                return observation;
            }

            observation.CompressionType = CompressionTypeProto.Png;
            observation.CompressedData = ByteString.CopyFrom(sensor.GetCompressedObservation());
            observation.CompressedChannelMapping.AddRange(compression.CompressedChannelMapping ?? new int[0]);
            return observation;
        }
    }
}
