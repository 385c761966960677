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
  - [AgentInfo.actionMasks, AgentInfo.discreteActionMasks]
  - [Academy.GetStepCount, Academy.StepCount]
  - [Academy.GetTotalStepCount, Academy.TotalStepCount]
  - [Academy.GetEpisodeCount, Academy.EpisodeCount]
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
  - [WriteAdapter.AddRange, ObservationWriter.AddRange, ObservationWriter.AddList]
  - [InferenceDevice.GPU, InferenceDevice.ComputeShader]
  - [InferenceDevice.CPU, InferenceDevice.Burst]

# These take an image's three axes as plain integers, so a change of their order still compiles. `this` is an indexer.
# Each has the names of its parameters, which stayed the same, with the channel after the row and the column.
takes_image_axes:
  ObservationWriter.this: [h, w, ch]
  ObservationSpec.Visual: [height, width, channels, obsType]

# For one overload, where its successor is not that of the others.
overloads:
  Agent.AddVectorObs(int, int): VectorSensor.AddOneHotObservation

# A method gained a last parameter, and with this value it does what it did.
added_arguments:
  RayPerceptionSensor.Perceive: "false"

# What takes the place of a name, where that is more than another name. From ML-Agents' docs/Migrating.md.
advice:
  Academy.resetParameters: &parameters >-
    Read each value with Academy.Instance.EnvironmentParameters.GetWithDefault(name, default), and set it under
    `environment_parameters` in the trainer config.
  ResetParameters: *parameters
  Academy.FloatProperties: *parameters
  IFloatProperties: *parameters
  Academy.AcademyReset: Move this code to a method of a MonoBehaviour, and add that to Academy.Instance.OnEnvironmentReset.
  Academy.InitializeAcademy: Move this code to the Awake of a MonoBehaviour.
  Academy.AcademyStep: Move this code to the FixedUpdate of a MonoBehaviour.
  Academy.EnableAutomaticStepping: Set Academy.Instance.AutomaticSteppingEnabled to true.
  Academy.DisableAutomaticStepping: Set Academy.Instance.AutomaticSteppingEnabled to false.
  Agent.agentParameters: &agent_parameters >-
    Use Agent.MaxStep for maxStep, and a Decision Requester component for numberOfActionsBetweenDecisions. Add a
    Camera Sensor component for each camera. An agent now always resets when its episode ends.
  AgentParameters: *agent_parameters
  Academy: >-
    Academy is now a singleton, Academy.Instance, and no component. Derive your own class from MonoBehaviour, and add
    its reset to Academy.Instance.OnEnvironmentReset.
  Decision: Move this code to the agent's Heuristic.
  Agent.AgentOnDone: Call this code yourself, where you call EndEpisode.
  Agent.SetActionMask: Override Agent.WriteDiscreteActionMask, and call IDiscreteActionMask.SetActionEnabled there.
  Agent.brain: &brain Brains are gone. Set the behaviour's name, type and model in the agent's Behavior Parameters.
  Brain: *brain
  Agent.GiveBrain: Call Agent.SetModel with the behaviour's name and its model.
  RayPerception3D: &rays >-
    Add a Ray Perception Sensor component, take its values off the size of the vector observation, and train again.
  RayPerception2D: *rays
  RayPerceptionSensor.PerceiveStatic: >-
    Give a RayPerceptionInput to RayPerceptionSensor.Perceive, and call ToFloatArray on each of its ray outputs.
  Monitor: Copy Monitor.cs from the SharedAssets of ML-Agents' example project.

# A stored number may come to mean another of these, and nothing is lost: each runs a model on the CPU.
same_effect:
  - [InferenceDevice.CPU, InferenceDevice.Default, InferenceDevice.Burst]

# The folders that came in Assets/ML-Agents/Examples, while the SDK was copied into projects.
sdk_examples: [3DBall, BananaCollectors, Basic, Bouncer, Crawler, FoodCollector, GridWorld, Hallway, PushBlock, Pyramids,
               Reacher, SharedAssets, Soccer, Startup, Template, Tennis, VideoRecorder, Walker, WallJump]

# From this package on, the extensions are part of the main one.
extensions_merged_in: 4.0.0
