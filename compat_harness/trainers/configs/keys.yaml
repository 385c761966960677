# The keys of a trainer config, and the trainers that know each. They serve to translate a file and to word a fix.
# Whether a trainer takes a file is never decided here: the trainer is asked.
#
# A key is written as in the nested layout, and `*` stands for any one name.
#   since, gone_in  The first trainer that has it, and the first that no longer does.
#   flat            Its name in the flat layout, where that is not its last part. Null for a group that has none.
#   other_name      What its last part is called in the trainers that lack it.
#   only            The trainer type that it belongs to. poca has PPO's keys.
#   default         What trainers from 0.17 assume. `sac_default` is for SAC.
#   required        Trainers of the flat layout need it spelled out.
#   values          The first trainer that has each of these values.
#   essential       Leaving it out would train something else, so it is never dropped.
#   open            Anything may stand below it.
#   ours            It says where or how to run, which the harness decides. `flag` is the harness's own flag for it.

nested_since: 0.17.0
# From here a trainer reads a behaviour's name as a URL, and keeps only the path.
names_are_urls_since: 0.16.0
# From here a trainer refuses a behaviour that a nested file has no settings for. It always did so for a flat file.
sections_required_since: 0.26.0

behavior:
  trainer_type: {flat: trainer, default: ppo, required: true, values: {poca: 0.25.0}}
  max_steps: {default: 500000, required: true}
  time_horizon: {default: 64, required: true}
  summary_freq: {default: 50000, required: true}
  threaded: {since: 0.16.0}
  init_path: {since: 0.16.0}
  keep_checkpoints: {since: 0.17.0}
  checkpoint_interval: {since: 0.17.0}
  even_checkpoints: {since: 1.0.0}
  framework: {since: 0.20.0, gone_in: 0.24.0}
  model_path: {gone_in: 0.17.0, ours: true}
  summary_path: {gone_in: 0.17.0, ours: true}
  # These two are for the trainer type offline_bc.
  demo_path: {gone_in: 0.13.0}
  batches_per_epoch: {gone_in: 0.13.0}

  hyperparameters: {flat: null}
  hyperparameters.batch_size: {default: 1024, sac_default: 128, required: true}
  hyperparameters.buffer_size: {default: 10240, sac_default: 50000, required: true}
  hyperparameters.learning_rate: {default: 0.0003, required: true}
  hyperparameters.learning_rate_schedule: {}
  hyperparameters.burn_in_ratio: {since: 0.15.0, gone_in: 0.17.0}
  hyperparameters.beta: {only: ppo, default: 0.005, required: true}
  hyperparameters.epsilon: {only: ppo, default: 0.2, required: true}
  hyperparameters.lambd: {only: ppo, default: 0.95, required: true}
  hyperparameters.num_epoch: {only: ppo, default: 3, required: true}
  hyperparameters.beta_schedule: {only: ppo, since: 0.28.0}
  hyperparameters.epsilon_schedule: {only: ppo, since: 0.28.0}
  hyperparameters.shared_critic: {only: ppo, since: 0.30.0}
  hyperparameters.buffer_init_steps: {only: sac, default: 0, required: true}
  hyperparameters.init_entcoef: {only: sac, default: 1.0, required: true}
  hyperparameters.tau: {only: sac, default: 0.005, required: true}
  hyperparameters.save_replay_buffer: {only: sac}
  hyperparameters.steps_per_update: {only: sac, since: 0.16.0, default: 1, required: true}
  hyperparameters.reward_signal_steps_per_update: {only: sac, since: 0.16.0}
  hyperparameters.num_update: {only: sac, gone_in: 0.16.0, default: 1, required: true}
  hyperparameters.reward_signal_num_update: {only: sac, gone_in: 0.16.0}
  hyperparameters.train_interval: {only: sac, gone_in: 0.16.0}

  network_settings: {flat: null}
  network_settings.normalize: {default: false, required: true}
  network_settings.hidden_units: {default: 128, required: true}
  network_settings.num_layers: {default: 2, required: true}
  network_settings.vis_encode_type: {default: simple, required: true, values: {match3: 0.20.0, fully_connected: 0.27.0}}
  network_settings.goal_conditioning_type: {since: 0.26.0}
  network_settings.deterministic: {since: 0.28.0}
  network_settings.memory: {flat: use_recurrent, default: false, required: true}
  network_settings.memory.memory_size: {default: 128, required: true}
  network_settings.memory.sequence_length: {default: 64, required: true}

  reward_signals: {default: {extrinsic: {}}, required: true}
  reward_signals.extrinsic: {}
  reward_signals.curiosity: {}
  reward_signals.gail: {}
  reward_signals.rnd: {since: 0.21.0, essential: true}
  reward_signals.*.strength: {default: 1.0, required: true}
  reward_signals.*.gamma: {default: 0.99, required: true}
  reward_signals.*.learning_rate: {}
  reward_signals.*.encoding_size: {}
  reward_signals.*.network_settings: {since: 0.25.0, open: true}
  reward_signals.gail.demo_path: {}
  reward_signals.gail.use_actions: {}
  reward_signals.gail.use_vail: {}

  pretraining: {gone_in: 0.13.0, other_name: behavioral_cloning, open: true}
  behavioral_cloning: {since: 0.13.0, other_name: pretraining}
  behavioral_cloning.demo_path: {}
  behavioral_cloning.strength: {default: 1.0, required: true}
  behavioral_cloning.steps: {default: 0, required: true}
  behavioral_cloning.batch_size: {}
  behavioral_cloning.num_epoch: {}
  behavioral_cloning.samples_per_update: {}

  self_play: {since: 0.14.0}
  self_play.save_steps: {default: 20000}
  self_play.swap_steps: {default: 2000}
  self_play.team_change: {since: 0.16.0, default: 100000}
  self_play.window: {}
  self_play.initial_elo: {}
  self_play.play_against_current_self_ratio: {gone_in: 0.16.0, other_name: play_against_latest_model_ratio}
  self_play.play_against_latest_model_ratio: {since: 0.16.0, other_name: play_against_current_self_ratio}

# What a nested file has beside `behaviors`.
file:
  default_settings: {since: 0.20.0, open: true}
  debug: {since: 0.17.0}
  curriculum: {since: 0.17.0, gone_in: 0.18.0, open: true}
  parameter_randomization: {since: 0.17.0, gone_in: 0.18.0, open: true}
  environment_parameters: {since: 0.18.0, open: true}
  torch_settings: {since: 0.24.0}
  torch_settings.device: {}

  engine_settings: {since: 0.17.0}
  engine_settings.width: {}
  engine_settings.height: {}
  engine_settings.quality_level: {}
  engine_settings.time_scale: {}
  engine_settings.target_frame_rate: {}
  engine_settings.capture_frame_rate: {}
  engine_settings.no_graphics: {ours: true, flag: --graphics}
  engine_settings.no_graphics_monitor: {since: 1.1.0, ours: true}

  env_settings: {since: 0.17.0}
  env_settings.env_path: {ours: true, flag: --player}
  env_settings.env_args: {ours: true, flag: --env-args}
  env_settings.base_port: {ours: true}
  env_settings.num_envs: {ours: true, flag: --num-envs}
  env_settings.seed: {ours: true, flag: --seed}
  env_settings.num_areas: {since: 0.28.0}
  env_settings.max_lifetime_restarts: {since: 0.28.0, ours: true}
  env_settings.restarts_rate_limit_n: {since: 0.28.0}
  env_settings.restarts_rate_limit_period_s: {since: 0.28.0}
  env_settings.timeout_wait: {since: 1.0.0}

  checkpoint_settings: {since: 0.17.0}
  checkpoint_settings.initialize_from: {}
  checkpoint_settings.run_id: {ours: true}
  checkpoint_settings.load_model: {ours: true}
  checkpoint_settings.resume: {ours: true}
  checkpoint_settings.force: {ours: true}
  checkpoint_settings.train_model: {ours: true}
  checkpoint_settings.inference: {ours: true}
  checkpoint_settings.results_dir: {since: 0.24.0, ours: true}
