# Packages that do not compile in some Editors, or with some versions of a library. README.md explains the keys.

- name: sentis-replaced
  since: 3.0.0-exp.1
  mended_in: 4.0.0
  library: com.unity.sentis
  breaks_from: "2.2"
  file: Runtime/Academy.cs
  has: using Unity.Sentis;
  sign: >-
    com\.unity\.ml-agents.*error CS0234: .*'Sentis' does not exist
  message: Sentis 2.2 is a shell round Inference Engine, and has no namespace Unity.Sentis.
  fix: Move to package 4.0.0 or later, which uses Inference Engine and needs Unity 6.
  source: https://github.com/Unity-Technologies/ml-agents/issues/6228
- name: sentis-2-api
  since: 3.0.0-exp.1
  mended_in: 3.0.0
  library: com.unity.sentis
  breaks_from: "2.0"
  file: Runtime/Inference/ModelRunner.cs
  has: IWorker
  sign: >-
    com\.unity\.ml-agents.*error CS0246: .*'(IWorker|TensorFloat|TensorInt)' could not be found
  message: Sentis 2 removed IWorker and TensorFloat, which the package uses.
  fix: Move to package 3.0.0, or go back to Sentis 1.2.
  source: https://github.com/Unity-Technologies/ml-agents/pull/6137
- name: instance-id-removed
  since: 2.0.0-exp.1
  mended_in: 4.0.3
  breaks_from: "6000.5"
  file: Runtime/Integrations/Match3/Match3ActuatorComponent.cs
  has: GetInstanceID
  lacks: GetEntityId
  sign: >-
    com\.unity\.ml-agents.*error CS0619: .*GetInstanceID
  message: The package calls GetInstanceID, which is an error from Unity 6000.5.
  fix: Move to package 4.0.3 or later, or use an Editor before 6000.5.
  source: https://github.com/Unity-Technologies/ml-agents/pull/6287
