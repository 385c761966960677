# The starting point for trainers through 0.16, which need every key to be present.
# The harness shortens it for each run.
default:
  trainer: ppo
  max_steps: 500000
  time_horizon: 1000
  summary_freq: 12000

  batch_size: 64
  buffer_size: 12000
  num_epoch: 3
  learning_rate: 0.0003
  learning_rate_schedule: linear
  beta: 0.001
  epsilon: 0.2
  lambd: 0.99

  normalize: true
  num_layers: 2
  hidden_units: 128
  vis_encode_type: simple
  use_recurrent: false
  memory_size: 128
  sequence_length: 64

  reward_signals:
    extrinsic: {strength: 1.0, gamma: 0.99}
