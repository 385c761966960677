# Everything that the harness knows about a release. Each row repeats the row above it, but for
# what it states, and the lists are in version order. README.md, beside it, explains the keys.

trainers:
  - version: 0.12.1
    protocol: API-12
    python: ">=3.7.2,<3.8"
    dependencies_as_of: "2019-12-14"
    # TensorFlow had no ARM wheels, and torch none before 1.8.
    # scripts/check_platforms.py holds these two keys to what really resolves.
    no_build_for: [darwin-arm64, linux-aarch64, win32-arm64]
    overrides_for: {}
    extra_requirements: []
    gym_distribution: gym-unity
    gym_overrides: []
    megabytes: 550
    newest_gpu: null
    torch_for_later_gpus: null
    port_flag: --port
    hybrid_actions: false
    refuses_single_actions: false
    channels_first: false
    model_version: 2
    # Every kind of model that it can export, the optional ones too. formats/models/model.py tells them apart.
    model_styles: [barracuda]
    frameworks: [tensorflow]
    # The earliest trainer whose checkpoints it was seen to continue, step by step, with --check=resume.
    resumes_from: 0.12.1
    dialect:
      needs_train_flag: true
      nested_config: false
      default_settings: false
      restarts_players: false
      counts_agent_steps: false
      resume_flag: --load
      model_format: nn
  - {version: 0.13.0, protocol: API-13, dependencies_as_of: "2020-01-10"}
  - {version: 0.13.1, dependencies_as_of: "2020-01-23"}
  - {version: 0.14.0, protocol: API-14, dependencies_as_of: "2020-02-16", dialect: {counts_agent_steps: true}}
  - {version: 0.14.1, dependencies_as_of: "2020-02-28"}
  - {version: 0.15.0, protocol: 0.15.0, dependencies_as_of: "2020-03-20", port_flag: --mlagents-port,
     model_styles: [barracuda, tf2onnx], resumes_from: 0.15.0}
  - {version: 0.15.1, dependencies_as_of: "2020-04-01", resumes_from: 0.15.1}
  - version: 0.16.0
    protocol: 1.0.0
    dependencies_as_of: "2020-05-02"
    megabytes: 1700
    dialect: {needs_train_flag: false, resume_flag: --resume}
  - {version: 0.16.1, dependencies_as_of: "2020-05-22"}
  - {version: 0.17.0, dependencies_as_of: "2020-06-13", resumes_from: 0.17.0, dialect: {nested_config: true}}
  - {version: 0.18.0, dependencies_as_of: "2020-07-17"}
  - {version: 0.18.1, dependencies_as_of: "2020-08-02"}
  - {version: 0.19.0, dependencies_as_of: "2020-08-19"}
  - {version: 0.20.0, protocol: 1.1.0, dependencies_as_of: "2020-09-23", dialect: {default_settings: true},
     model_styles: [barracuda, tf2onnx, one-action], frameworks: [tensorflow, torch]}
  - {version: 0.21.0, protocol: 1.2.0, dependencies_as_of: "2020-10-16"}
  - {version: 0.21.1, dependencies_as_of: "2020-11-05"}
  - version: 0.22.0
    dependencies_as_of: "2020-11-22"
    # Until 1.0.0 the trainer leaves torch out on Windows, for the user to install.
    extra_requirements: ["torch<1.12; sys_platform == 'win32'"]
    overrides_for: {win32-amd64: [torch==1.7.1]}
    # Until 0.26.0, `set_action_for_agent` checks an action against a shape that it then cannot store.
    refuses_single_actions: true
    # PyPI's torch 1 is built with CUDA 10.2: https://github.com/Unity-Technologies/ml-agents/issues/5531
    newest_gpu: 7
    resumes_from: 0.22.0
    dialect: {model_format: onnx}
  - {version: 0.23.0, protocol: 1.3.0, dependencies_as_of: "2020-12-23", hybrid_actions: true,
     overrides_for: {win32-amd64: []}, model_styles: [barracuda, tf2onnx, split-actions], resumes_from: 0.23.0}
  - {version: 0.24.0, protocol: 1.4.0, dependencies_as_of: "2021-02-26", model_styles: [split-actions],
     frameworks: [torch]}
  - {version: 0.24.1, dependencies_as_of: "2021-03-11"}
  - {version: 0.25.0, protocol: 1.5.0, dependencies_as_of: "2021-03-19"}
  - {version: 0.25.1, dependencies_as_of: "2021-04-16"}
  - {version: 0.26.0, dependencies_as_of: "2021-04-29", model_version: 3, refuses_single_actions: false,
     model_styles: [numbered-inputs]}
  - {version: 0.27.0, dependencies_as_of: "2021-06-11"}
  - version: 0.28.0
    python: ">=3.8.13,<3.9"
    dependencies_as_of: "2022-01-16"
    no_build_for: [win32-arm64]
    overrides_for: {darwin-arm64: [grpcio==1.53.2, h5py==3.7.0, torch==1.9.0]}
    # Its gym-unity asks for gym 0.20.0, whose metadata no current installer accepts.
    gym_overrides: [gym==0.17.3, "cloudpickle>=1.2"]
    model_styles: [deterministic]
    resumes_from: 0.28.0
    dialect: {restarts_players: true}
  - {version: 0.29.0, dependencies_as_of: "2022-04-03", gym_distribution: null, shipped_with: release_19}
  - version: 0.30.0
    dependencies_as_of: "2022-11-30"
    # Its generated code predates protobuf 4, which its requirements let in.
    extra_requirements: ["torch<1.12; sys_platform == 'win32'", "protobuf<3.21"]
  - version: 1.0.0
    python: ">=3.10.1,<=3.10.12"
    dependencies_as_of: "2023-10-11"
    extra_requirements: []
    overrides_for:
      win32-amd64: [numpy==1.21.6]
      darwin-x86_64: [numpy==1.21.6]
      darwin-arm64: [grpcio==1.53.2, numpy==1.21.6, onnx==1.15.0, protobuf==3.20.3]
    megabytes: 5100
    newest_gpu: 9
    channels_first: true
  - version: 1.1.0
    dependencies_as_of: "2024-10-07"
    # https://github.com/Unity-Technologies/ml-agents/pull/6220 and /pull/6251
    torch_for_later_gpus: "2.8"
    overrides_for: {win32-amd64: [], darwin-x86_64: [torch==2.2.2], darwin-arm64: [grpcio==1.53.2]}

# Trainers that are too old to test here, by the protocol that they speak. Each is the last `mlagents` on PyPI to do so.
early_trainers: {API-4: 0.4.0, API-5: 0.5.0, API-6: 0.6.0, API-7: 0.7.0, API-8: 0.8.2, API-9: 0.9.3, API-10: 0.10.1,
                 API-11: 0.11.0}

# `tags` are those of the ML-Agents repository, the release's own first. They and `name` are never repeated from the row
# above: a row without them was published only to Unity's registry. Before 0.14 there was no package, and the tag
# stands in for its version.
packages:
  - name: 0.12.1
    tags: [0.12.1]
    version: 0.12.1
    trainer: 0.12.1
    protocol: API-12
    port_flag: --port
    episode_end: flagged
    side_channel_ids: none
    minimum_unity: "2017.4"
    source_checked: true
    refuses_trainers_above: null
    channels_first: false
    hybrid_actions: false
    # The library that runs its models, which a project's own scripts may use too.
    inference_package: com.unity.barracuda
    inference_namespace: Barracuda
    inference_version: 0.3.2-preview
    inference_version_known: true
    model_formats: [nn, onnx]
    model_versions: [2, 2]
    loads_version_2_memory: true
    writes_reward_gauge: false
    team_in_name: false
    override_formats: []
    override_flags: []
  - {name: 0.13.0, tags: [0.13.0], version: 0.13.0, trainer: 0.13.0, protocol: API-13,
     side_channel_ids: int, team_in_name: true}
  - {name: 0.13.1, tags: [0.13.1], version: 0.13.1, trainer: 0.13.1}
  - {name: 0.14.0, tags: [0.14.0], version: 0.14.0-preview, trainer: 0.14.0, protocol: API-14,
     minimum_unity: "2018.4", episode_end: answered, writes_reward_gauge: true,
     override_formats: [nn], override_flags: [override-model, quit-after-episodes], inference_version: 0.5.0-preview}
  - {name: 0.14.1, tags: [0.14.1], version: 0.14.1-preview, trainer: 0.14.1}
  - {name: 0.15.0, tags: [0.15.0], version: 0.15.0-preview, trainer: 0.15.0, protocol: 0.15.0,
     port_flag: --mlagents-port, side_channel_ids: guid, inference_version: 0.6.1-preview}
  - {name: 0.15.1, tags: [0.15.1], version: 0.15.1-preview, trainer: 0.15.1}
  # No published trainer speaks its protocol: trainer 0.16.0 came a week later, and speaks 1.0.0.
  - {version: 0.16.0-preview, trainer: 0.16.0, protocol: 0.16.0, episode_end: unanswered,
     inference_version: 0.6.3-preview}
  - {name: Release 1, tags: [release_1, com.unity.ml-agents_1.0.0], version: 1.0.0-preview, protocol: 1.0.0,
     inference_namespace: Unity.Barracuda, inference_version: 0.7.0-preview}
  - {version: 1.0.1-preview, trainer: 0.16.1, inference_version: 0.7.1-preview}
  - {name: Release 2, tags: [release_2, com.unity.ml-agents_1.0.2], version: 1.0.2-preview}
  - {version: 1.0.2, inference_version: 1.0.0}
  - {version: 1.0.3, inference_version: 1.0.1}
  - {name: Verified 1.0.4, tags: [com.unity.ml-agents_1.0.4], version: 1.0.4, inference_version: 1.0.2}
  - {name: Verified 1.0.5, tags: [com.unity.ml-agents_1.0.5], version: 1.0.5, inference_version: 1.0.3}
  - {name: Verified 1.0.6, tags: [com.unity.ml-agents_1.0.6], version: 1.0.6, inference_version: 1.0.4}
  - {name: Verified 1.0.7, tags: [com.unity.ml-agents_1.0.7], version: 1.0.7}
  - {name: Verified 1.0.8, tags: [com.unity.ml-agents_1.0.8], version: 1.0.8, refuses_trainers_above: 0.25.999}
  - {name: Release 3, tags: [release_3, com.unity.ml-agents_1.1.0], version: 1.1.0-preview, trainer: 0.17.0,
     refuses_trainers_above: null,
     override_flags: [override-model-directory, quit-after-episodes, quit-on-load-failure],
     inference_version: 0.7.1-preview}
  - {name: Release 4, tags: [release_4, com.unity.ml-agents_1.2.0], version: 1.2.0-preview, trainer: 0.18.0,
     override_flags: [override-model-directory, override-model-extension, quit-after-episodes, quit-on-load-failure],
     inference_version: 1.0.1}
  - {name: Release 5, tags: [release_5], trainer: 0.18.1}
  - {name: Release 6, tags: [release_6, com.unity.ml-agents_1.3.0], version: 1.3.0-preview, trainer: 0.19.0,
     inference_version: 1.0.2}
  - {name: Release 7, tags: [release_7, com.unity.ml-agents_1.4.0], version: 1.4.0-preview, trainer: 0.20.0,
     protocol: 1.1.0, override_formats: [nn, onnx], inference_version: 1.1.1-preview}
  - {name: Release 8, tags: [release_8, com.unity.ml-agents_1.5.0], version: 1.5.0-preview, trainer: 0.21.0,
     protocol: 1.2.0}
  - {name: Release 9, tags: [release_9], trainer: 0.21.1}
  - {name: Release 10, tags: [release_10, com.unity.ml-agents_1.6.0], version: 1.6.0-preview, trainer: 0.22.0,
     inference_version: 1.1.2-preview}
  - {name: Release 11, tags: [release_11, com.unity.ml-agents_1.7.0], version: 1.7.0-preview, trainer: 0.23.0,
     protocol: 1.3.0, hybrid_actions: true, inference_version: 1.2.1-preview}
  - {name: Release 12, tags: [release_12, com.unity.ml-agents_1.7.2], version: 1.7.2-preview}
  - {name: Release 13, tags: [release_13, com.unity.ml-agents_1.8.0], version: 1.8.0-preview, trainer: 0.24.0,
     protocol: 1.4.0,
     override_flags: [override-model-directory, override-model-extension, quit-after-episodes, quit-on-load-failure,
                      quit-after-seconds], inference_version: 1.3.1-preview}
  - {name: Release 14, tags: [release_14, com.unity.ml-agents_1.8.1], version: 1.8.1-preview, trainer: 0.24.1}
  - {name: Release 15, tags: [release_15, com.unity.ml-agents_1.9.0], version: 1.9.0-preview, trainer: 0.25.0,
     protocol: 1.5.0, inference_version: 1.3.2-preview}
  - {name: Release 16, tags: [release_16, com.unity.ml-agents_1.9.1], version: 1.9.1-preview, trainer: 0.25.1}
  - {name: Release 17, tags: [release_17, com.unity.ml-agents_2.0.0], version: 2.0.0-exp.1, trainer: 0.26.0,
     minimum_unity: "2019.4", model_versions: [2, 3], loads_version_2_memory: false, inference_version: 1.4.0-preview}
  - {version: 2.0.0-pre.3, inference_version: 2.0.0-pre.3}
  - {version: 2.0.0, inference_version: 2.0.0}
  - {version: 2.0.1}
  - {version: 2.0.2, source_checked: false}
  - {name: Release 18, tags: [release_18, com.unity.ml-agents_2.1.0], version: 2.1.0-exp.1, trainer: 0.27.0,
     source_checked: true, inference_version: 2.0.0-pre.3}
  - {name: Release 19, tags: [release_19, com.unity.ml-agents_2.2.1], version: 2.2.1-exp.1, trainer: 0.28.0,
     minimum_unity: "2020.3", inference_version: 2.3.1-preview}
  - {version: 2.3.0-exp.2, trainer: 0.29.0, inference_version: 3.0.0}
  - {name: Release 20, tags: [release_20, com.unity.ml-agents_2.3.0], version: 2.3.0-exp.3, trainer: 0.30.0,
     minimum_unity: "2021.3"}
  # Sentis replaces Barracuda. It has no `.nn` importer, and the example scenes no longer convert ONNX as they run.
  - {name: Release 21, tags: [release_21], version: 3.0.0-exp.1, trainer: 1.0.0, minimum_unity: "2022.3",
     channels_first: true, model_formats: [onnx], override_formats: [],
     inference_package: com.unity.sentis, inference_namespace: Unity.Sentis, inference_version: 1.2.0-exp.2}
  - {name: Release 22, tags: [release_22], version: 3.0.0, trainer: 1.1.0, minimum_unity: "2023.2",
     inference_version: 2.1.0}
  - {name: Release 23, tags: [release_23_tag, release_23], version: 4.0.0, minimum_unity: "6000.0",
     source_checked: false, inference_package: com.unity.ai.inference, inference_namespace: Unity.InferenceEngine,
     inference_version: 2.2.1}
  # The libraries of 4.0.1 to 4.0.3 are those in com.unity.ml-agents/CHANGELOG.md, at ML-Agents' commit 86749718b8.
  - {version: 4.0.1, source_checked: true, inference_version: 2.4.1}
  - {version: 4.0.2, source_checked: false, inference_version: 2.5.0}
  - {version: 4.0.3, inference_version: 2.6.1}
  - {version: 4.1.0, inference_version_known: false}
  - {version: 4.2.0}

# The names in each package's TensorNames.cs, from package `since` and, where it is given, `until` the one that drops
# them. A name that ends in `_` is followed by a number.
tensors:
  - since: 0.12.1
    names: [action, action_masks, action_output_shape, batch_size, epsilon, is_continuous_control, memory_size,
            prev_action, recurrent_in, recurrent_out, sequence_length, value_estimate, vector_observation,
            version_number, visual_observation_]
  - {since: 0.12.1, until: 1.9.0-preview, names: [recurrent_in_c, recurrent_in_h, recurrent_out_c, recurrent_out_h]}
  - since: 1.7.0-preview
    names: [continuous_action_output_shape, continuous_actions, discrete_action_output_shape, discrete_actions]
  - {since: 1.8.0-preview, names: [obs_]}
  - {since: 2.2.1-exp.1, names: [deterministic_continuous_actions, deterministic_discrete_actions]}
