namespace Unity.MLAgents.Inference
{
    /// <summary>The names of a model's inputs and outputs.</summary>
    internal static class TensorNames
    {
        public const string ObservationPrefix = "obs_";
        public const string ActionMasks = "action_masks";
        public const string MemoryIn = "recurrent_in";
        public const string MemoryOut = "recurrent_out";
        public const string MemorySize = "memory_size";
        public const string VersionNumber = "version_number";
        public const string ContinuousActions = "continuous_actions";
        public const string ContinuousActionCount = "continuous_action_output_shape";
        public const string DiscreteActions = "discrete_actions";
        public const string DiscreteBranchSizes = "discrete_action_output_shape";
        public const string DeterministicContinuousActions = "deterministic_continuous_actions";
        public const string DeterministicDiscreteActions = "deterministic_discrete_actions";
    }
}
