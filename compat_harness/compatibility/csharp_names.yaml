# What the package's source does not say about its own history.

# Names that took one another's place. `upgrade` offers one only if the target package's source has it.
same_purpose:
  - [Agent.InitializeAgent, Agent.Initialize]
  - [Agent.AgentReset, Agent.OnEpisodeBegin]
  - [Agent.AgentAction, Agent.OnActionReceived]
  - [Agent.Done, Agent.EndEpisode]
  - [Agent.GiveModel, Agent.SetModel]
  - [Agent.GetStepCount, Agent.StepCount]
  - [Agent.GetAction, Agent.GetStoredActionBuffers]
  - [Agent.AddVectorObs, VectorSensor.AddObservation]
  - [Agent.CollectDiscreteActionMasks, Agent.WriteDiscreteActionMask]
  - [Agent.SetActionMask, DiscreteActionMasker.SetMask, IDiscreteActionMask.WriteMask,
     IDiscreteActionMask.SetActionEnabled]
  - [DiscreteActionMasker, IDiscreteActionMask]
  - [Academy.FloatProperties, Academy.EnvironmentParameters]
  - [Academy.RegisterSideChannel, SideChannelUtils.RegisterSideChannel, SideChannelsManager.RegisterSideChannel,
     SideChannelManager.RegisterSideChannel]
  - [Academy.UnregisterSideChannel, SideChannelUtils.UnregisterSideChannel, SideChannelsManager.UnregisterSideChannel,
     SideChannelManager.UnregisterSideChannel]
  - [SideChannelUtils, SideChannelsManager, SideChannelManager]
  - [BrainParameters.vectorActionSize, BrainParameters.VectorActionSize, BrainParameters.ActionSpec]
  - [BrainParameters.vectorActionSpaceType, BrainParameters.VectorActionSpaceType, BrainParameters.ActionSpec]
  - [BrainParameters.NumActions, BrainParameters.ActionSpec]
  - [ISensor.GetFloatObservationShape, ISensor.GetObservationShape, ISensor.GetObservationSpec]
  - [ISensor.GetCompressionType, ISensor.GetCompressionSpec]
  - [SensorComponent.CreateSensor, SensorComponent.CreateSensors]
  - [ActuatorComponent.CreateActuator, ActuatorComponent.CreateActuators]
  - [WriteAdapter, ObservationWriter]
  - [ObservationWriter.AddRange, ObservationWriter.AddList]
  - [InferenceDevice.GPU, InferenceDevice.ComputeShader]
  - [InferenceDevice.CPU, InferenceDevice.Burst]

# These take an image's three axes as plain integers, so a change of their order still compiles. `this` is an indexer.
takes_image_axes: [ObservationWriter.this, ObservationSpec.Visual]
