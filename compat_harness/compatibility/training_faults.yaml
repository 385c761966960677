# Known faults of published trainers that a setting of the config brings out. README.md explains the keys.

- name: self-play-not-resumed
  since: 0.20.0
  mended_in: 0.21.1
  setting: self_play
  stops: resume
  sign: The name 'save/Const:0' refers to a Tensor which does not exist
  message: With self-play, it cannot resume from a checkpoint or start from one.
  source: https://github.com/Unity-Technologies/ml-agents/issues/4589
- name: threads-on-two-devices
  since: 1.1.0
  setting: threaded
  value: true
  stops: gpu
  sign: Expected all tensors to be on the same device
  message: On a GPU, its threaded training puts some tensors on the CPU, and crashes.
  workaround: "Set `threaded: false` in the config."
  source: https://github.com/Unity-Technologies/ml-agents/issues/6173
- name: critic-not-normalised
  since: 0.25.0
  mended_in: 0.28.0
  setting: network_settings.normalize
  value: true
  message: It does not normalise the critic's observations.
  source: https://github.com/Unity-Technologies/ml-agents/pull/5595
- name: sac-target-entropy
  since: 0.22.0
  mended_in: 0.27.0
  setting: trainer_type
  value: sac
  message: For continuous actions, its SAC aims at the wrong entropy.
  source: https://github.com/Unity-Technologies/ml-agents/pull/5372
- name: vail-gradients
  since: 0.22.0
  mended_in: 0.28.0
  setting: reward_signals.gail.use_vail
  value: true
  message: Its variational bottleneck passes no gradients.
  source: https://github.com/Unity-Technologies/ml-agents/pull/5546
