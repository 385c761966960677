# Known faults in the code of published packages. README.md, beside this file, explains the keys.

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
