# The starting point for trainers from 0.17. The harness shortens it for each run,
# and applies it to whatever behaviours the player has.
behaviors:
  3DBall:
    trainer_type: ppo
    max_steps: 500000
    time_horizon: 1000
    summary_freq: 12000
    hyperparameters:
      batch_size: 64
      buffer_size: 12000
      num_epoch: 3
      learning_rate: 0.0003
      beta: 0.001
      epsilon: 0.2
      lambd: 0.99
    network_settings: {normalize: true, num_layers: 2, hidden_units: 128}
    reward_signals:
      extrinsic: {strength: 1.0, gamma: 0.99}
