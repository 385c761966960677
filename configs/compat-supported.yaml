# For the root of an ML-Agents repository, as compat.yaml: the releases that this tree supports.
# `matrix` and `release-check` both read it.
checks: [train, load]
matrix:
  - {python: local, csharp: ">=1.0.0,<3"}
  - {python: [0.15.1, 0.22.0, ">=0.23,<1"], csharp: local}
expect:
  - {python: "<0.16", csharp: local, reason: handshake-refused, why: Protocol 1.0 replaced 0.15.}
  - {python: 0.16..0.22, csharp: local, reason: actions-ignored, why: Release 11 moved the action fields.}
  - {python: local, csharp: "<2", reason: model-unloadable, why: Version 3 models need package 2.0.}
