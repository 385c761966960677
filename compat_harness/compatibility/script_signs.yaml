# Text in a project's scripts that compiles only with the packages from `since`, and `until` the one that drops it.
# It narrows down a package whose version the project does not state.

- {pattern: '^\s*using MLAgents\b', until: 1.0.0-preview}
- {pattern: '^\s*using Unity\.MLAgents\b', since: 1.0.0-preview}
- {pattern: '^\s*using Unity\.MLAgents\.Actuators;', since: 1.4.0-preview}
- {pattern: 'override void (OnActionReceived|Heuristic)\(float', until: 2.0.0-exp.1}
- {pattern: 'override void CollectDiscreteActionMasks\(', until: 2.0.0-exp.1}
- {pattern: '\bBufferSensorComponent\b', since: 1.8.0-preview}
- {pattern: '\bSimpleMultiAgentGroup\b', since: 1.9.0-preview}
- {pattern: '\.SetActionEnabled\(|\bObservationSpec\b|\bCreateSensors\(', since: 2.0.0-exp.1}
- {pattern: '\bTrainingAreaReplicator\b', since: 2.2.1-exp.1}
