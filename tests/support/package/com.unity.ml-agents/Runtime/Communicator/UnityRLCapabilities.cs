using Unity.MLAgents.CommunicatorObjects;

namespace Unity.MLAgents
{
    /// <summary>What this package tells the trainer that it can do.</summary>
    internal class UnityRLCapabilities
    {
        public UnityRLCapabilities(
            bool baseRlCapabilities = true,
            bool concatenatedPngObservations = true,
            bool compressedChannelMapping = true,
            bool hybridActions = true,
            bool trainingAnalytics = false,
            bool variableLengthObservation = true,
            bool multiAgentGroups = true)
        {
            Proto = new UnityRLCapabilitiesProto
            {
                BaseRLCapabilities = baseRlCapabilities,
                ConcatenatedPngObservations = concatenatedPngObservations,
                CompressedChannelMapping = compressedChannelMapping,
                HybridActions = hybridActions,
                TrainingAnalytics = trainingAnalytics,
                VariableLengthObservation = variableLengthObservation,
                MultiAgentGroups = multiAgentGroups,
            };
        }

        public UnityRLCapabilitiesProto Proto { get; }
    }
}
