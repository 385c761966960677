# Known faults in the code of published packages and trainers. README.md, beside this file, explains the keys.

- name: raw-images-scrambled
  since: 3.0.0-exp.1
  mended_in: 4.0.1
  check: echo
  reason: observations-misread
  feature: uncompressed images
  message: >-
    An uncompressed image of more than one channel reaches the trainer scrambled: TensorShapeExtensions.Index lays it
    out with its channels last, under a shape that has them first.
  fix: Set the compression of image sensors to PNG, which arrives unchanged.
  source: https://github.com/Unity-Technologies/ml-agents/pull/6239

- name: observed-after-shutdown
  since: 0.16.0-preview
  mended_in: 1.5.0-preview
  leaves_out: agents disabled during shutdown
  message: >-
    An agent that is disabled after the Academy has shut down is asked for observations once more. If its code uses the
    Academy there, a new one is made while the player quits.
  fix: Test Academy.IsInitialized in CollectObservations before using the Academy.
  source: https://github.com/Unity-Technologies/ml-agents/pull/4489

- name: time-scale-clamped
  since: 0.13.0
  mended_in: 1.8.0-preview
  leaves_out: time scales above 100
  used_if: {above: {engine_settings.time_scale: 100}}
  message: A time scale above 100 becomes 100, in a build too.
  fix: Keep the time scale at 100 or below.
  source: https://github.com/Unity-Technologies/ml-agents/pull/4867

- name: sorted-by-culture
  since: 0.12.1
  mended_in: 2.0.0-exp.1
  leaves_out: other cultures
  message: Sensors are sorted by the rules of the machine's language, so their order can differ between machines.
  fix: Start the names of an agent's sensors with different digits.
  source: https://github.com/Unity-Technologies/ml-agents/pull/5194

- name: stacked-grid-throws
  since: 2.0.0-exp.1
  mended_in: 2.0.0-pre.3
  leaves_out: stacked grid sensors
  sign: {component: GridSensorComponent, above: {ObservationStacks: 1}}
  message: A grid sensor with more than one stack throws an InvalidCastException when its agent starts.
  fix: Set the grid sensor's Observation Stacks to 1.
  source: https://github.com/Unity-Technologies/ml-agents/pull/5335

- name: last-observation-stale
  since: 0.14.0-preview
  mended_in: 2.1.0-exp.1
  leaves_out: the last observation of an episode
  used_if: {sensor: StackingSensor, component: BufferSensorComponent, step_limit: true}
  message: >-
    Sensors are not updated for an episode's last observation. A stack is not moved on, a buffer sensor keeps its earlier
    rows, and a sensor that looks in its Update reports what it saw before.
  fix: Use a later package if such agents reach their step limit, where the trainer learns from that observation.
  source: https://github.com/Unity-Technologies/ml-agents/pull/5375

- name: demo-end-blank
  since: 0.16.0-preview
  mended_in: 1.9.1-preview
  check: features
  leaves_out: the end of an episode in a demonstration
  used_if: {component: DemonstrationRecorder}
  message: Sensors are reset before a demonstration gets an episode's last observation, so its vector is all zeros.
  fix: Record demonstrations with a later package.
  source: https://github.com/Unity-Technologies/ml-agents/pull/5216

- name: idle-recorder-throws
  since: 1.4.0-preview
  mended_in: 2.0.0-exp.1
  check: features
  leaves_out: a recorder's step limit
  sign: {component: DemonstrationRecorder, above: {NumStepsToRecord: 0}, "off": [Record]}
  message: A demonstration recorder that has a step limit and is not recording throws on every frame.
  fix: Set Num Steps To Record to 0 while Record is off.
  source: https://github.com/Unity-Technologies/ml-agents/pull/5274

- name: stats-overwritten
  half: trainer
  since: 0.16.0
  mended_in: 0.19.0
  check: features
  leaves_out: averages of stats
  used_if: {code: StatsRecorder}
  message: Of the values that a stat is given in one step, only the last counts towards its average.
  fix: Add each stat at most once in a step.
  source: https://github.com/Unity-Technologies/ml-agents/pull/4236

- name: histograms-dropped
  half: trainer
  since: 0.24.0
  mended_in: 0.27.0
  check: features
  leaves_out: histograms
  used_if: {code: StatAggregationMethod.Histogram}
  message: A stat that is sent as a histogram never reaches the summaries.
  fix: Send it as an average.
  source: https://github.com/Unity-Technologies/ml-agents/pull/5410

- name: leaving-mates-forgotten
  half: trainer
  since: 0.25.0
  mended_in: 0.28.0
  check: features
  leaves_out: group mates that leave
  used_if: {code: SimpleMultiAgentGroup}
  message: When an agent's episode ends before its group's, the others' experiences lack its last step.
  fix: Use a later trainer if members leave their group.
  source: https://github.com/Unity-Technologies/ml-agents/pull/5441

- name: memory-not-cleared
  since: 0.14.0-preview
  check: infer
  leaves_out: the memory of an agent that waits after an episode
  message: >-
    In inference, an agent that does not decide on the step after its episode ends starts the next one with the memory of
    a step on blank observations, where training starts with zeros.
  fix: Call RequestDecision in OnEpisodeBegin.
  source: https://github.com/Unity-Technologies/ml-agents/blob/release_22/com.unity.ml-agents/Runtime/Inference/ApplierImpl.cs

- name: resnet-refused
  since: 1.0.0-preview
  mended_in: 1.4.0-preview
  trainers: {since: 0.22.0, until: 0.26.0}
  check: infer
  reason: model-unloadable
  feature: a ResNet encoder
  message: Its Barracuda cannot run this trainer's models if their `vis_encode_type` is `resnet`.
  fix: Use another encoder, or package 1.4.0-preview to 1.7.2-preview.
  source: https://github.com/Unity-Technologies/ml-agents/blob/release_11/com.unity.ml-agents/CHANGELOG.md

- name: resnet-unrunnable
  since: 1.8.0-preview
  mended_in: 3.0.0-exp.1
  trainers: {since: 0.23.0, until: 0.27.0}
  check: infer
  reason: model-unloadable
  feature: a ResNet encoder
  message: Its Barracuda cannot run this trainer's models if their `vis_encode_type` is `resnet`.
  fix: Use another encoder, or trainer 0.27.0 or later with package 2.
  source: https://github.com/Unity-Technologies/ml-agents/pull/5358

- name: noise-of-the-first-action
  since: 1.0.0-preview
  mended_in: 1.7.0-preview
  check: infer
  leaves_out: the size of the noise in an .onnx model's actions
  message: With a model from torch, Barracuda gives every continuous action the noise that was learned for the first.
  fix: Add Barracuda 1.2.1-preview or later to the project's manifest.
  source: https://github.com/Unity-Technologies/ml-agents/blob/release_11/com.unity.ml-agents/CHANGELOG.md

- &actions-of-the-wrong-agent
  name: actions-of-the-wrong-agent
  since: 1.0.0-preview
  mended_in: 1.0.2
  trainers: {since: 0.23.0, until: 0.26.0}
  check: infer
  reason: inference-differs
  feature: continuous actions
  message: >-
    Its Barracuda mixes up the continuous actions of this trainer's PPO models. Of the agents that decide together, only
    the first gets its own.
  fix: Train with trainer 0.21.1 or earlier.
  source: https://github.com/Unity-Technologies/barracuda-release/blob/0.8.0-preview/CHANGELOG.md

# This package still has Barracuda 0.7.
- {<<: *actions-of-the-wrong-agent, since: 1.1.0-preview, mended_in: 1.2.0-preview}

- name: image-and-vector-misjoined
  since: 1.0.0-preview
  mended_in: 1.4.0-preview
  trainers: {since: 0.22.0, until: 0.24.0}
  check: infer
  reason: inference-differs
  feature: images beside a vector
  message: Its Barracuda gives wrong actions from this trainer's models if they join an image and a vector.
  fix: Train with trainer 0.21.1 or earlier.
  source: https://github.com/Unity-Technologies/ml-agents/blob/release_11/com.unity.ml-agents/CHANGELOG.md

- name: image-and-vector-refused
  since: 1.0.0-preview
  mended_in: 1.4.0-preview
  trainers: {since: 0.24.0, until: 0.26.0}
  check: infer
  reason: model-unloadable
  feature: images beside a vector
  message: Its Barracuda refuses to import this trainer's models if they join an image and a vector.
  fix: Train with trainer 0.21.1 or earlier.
  source: https://github.com/Unity-Technologies/ml-agents/blob/release_11/com.unity.ml-agents/CHANGELOG.md

- name: several-vectors-refused
  since: 1.4.0-preview
  mended_in: 1.7.0-preview
  trainers: {since: 0.24.0, until: 0.26.0}
  check: infer
  reason: model-unloadable
  feature: several vector observations
  message: Its Barracuda refuses to import this trainer's models if they join two vectors, such as rays and the agent's own.
  fix: Train with the trainer that shipped with it.
  source: https://github.com/Unity-Technologies/ml-agents/blob/release_11/com.unity.ml-agents/CHANGELOG.md

- name: twin-outputs-refused
  since: 3.0.0
  mended_in: 4.0.1
  trainers: {since: 0.23.0, until: 0.26.0}
  check: infer
  reason: model-unloadable
  feature: only discrete actions
  message: Its Sentis refuses to import a model with two equal outputs, as this trainer's are for discrete actions.
  fix: Train with trainer 0.26.0 or later.
  source: https://github.com/needle-mirror/com.unity.sentis/blob/2.1.0/Runtime/Core/Serialization/ModelWriter.cs

- name: masks-inverted
  half: trainer
  since: 0.22.0
  mended_in: 0.23.0
  check: infer
  leaves_out: action masks in inference
  used_if: {code: DiscreteActionMask}
  message: Barracuda 1.1.2 subtracts the wrong way round in a model from torch, so agents choose the actions that they masked.
  fix: Use a later trainer if agents mask actions.
  source: https://github.com/Unity-Technologies/ml-agents/blob/release_11/ml-agents/mlagents/trainers/torch/distributions.py
