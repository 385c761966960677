# Why a trainer that was installed with pip does not start, and what to install. The first row that matches wins.
#   phrase:  in the traceback
#   install: a requirement that every published trainer accepts
#   always:  also ask for it, once anything is wrong, if the installed version is outside it. One fault hides the next.
#   needed:  ask for it then, too, if no version is installed

- cause: protobuf-too-new
  phrase: Descriptors cannot (not )?be created
  why: protobuf 4 and later cannot load this trainer's generated code.
  install: protobuf<3.21
  always: true
- cause: numpy-too-new
  phrase: "module 'numpy' has no attribute|compiled using NumPy 1\\.x|_ARRAY_API not found|`np\\.\\w+` was removed"
  why: This trainer, or a library that it uses, was written for an earlier numpy.
  install: numpy<1.24
  always: true
- cause: onnxscript-missing
  phrase: No module named 'onnxscript'
  why: torch 2.9 and later export through onnxscript, which the trainer does not install.
  install: torch<2.9
  always: true
- cause: pkg-resources-missing
  phrase: No module named '(pkg_resources|distutils)'
  why: The trainer needs a module that only earlier versions of setuptools provide.
  install: setuptools<81
  always: true
  needed: true
- cause: six-missing
  phrase: No module named 'six'
  why: The trainer's libraries use six, and none of them installs it.
  install: six
  always: true
  needed: true
- cause: cattrs-too-old
  phrase: Invalid first argument to `register\(\)`
  why: This cattrs does not work on Python 3.9.10 or later.
  install: cattrs==1.5.0
- cause: onnx-missing
  phrase: Module onnx is not installed
  why: The onnx package is missing or broken, so no model can be exported.
  install: onnx<1.16
