# Known causes of failure, and the text in a log that shows each. The first row that matches wins.
#   in:      the logs to look in: trainer, player, install, editor, or `message` for the harness's own message
#   phrase:  a regular expression that a line must match
#   setup:   true if the cause says nothing about the pair, which turns a failure into "could not test"
#   only:    the reasons that the row may explain; without it, any
#   when:    a regular expression that the harness's own message must match too
#   install: the requirement that mends a trainer's environment. Every published trainer accepts it
#   with_others: when to add `install` to the command that mends another cause, since Python reports only the first:
#            `if-other-version`, or `if-other-version-or-missing`

- cause: protobuf-too-new
  in: [trainer]
  phrase: Descriptors cannot (not )?be created
  setup: true
  why: protobuf 4 or later cannot load this trainer's generated code.
  fix: The trainer must require protobuf<3.21.
  install: protobuf<3.21
  with_others: if-other-version
- cause: numpy-too-new
  in: [trainer]
  # Only names that numpy once had. Any other is a mistake in the trainer.
  phrase: >-
    module 'numpy' has no attribute '(bool8?|(object|str|u?int|bytes|void)0?|float|complex|long|unicode|typeDict|asscalar|alen|(cum)?product|(all|some)true)'|compiled using NumPy 1\.x|_ARRAY_API not found|`np\.\w+` was removed
  setup: true
  why: This trainer, or a library that it uses, was written for an earlier numpy.
  fix: The trainer must require numpy<1.24.
  install: numpy<1.24
  with_others: if-other-version
- cause: onnxscript-missing
  in: [trainer]
  phrase: No module named 'onnxscript'
  setup: true
  why: torch 2.9 and later export through onnxscript, which the trainer does not install.
  fix: The trainer must require torch<2.9.
  install: torch<2.9
  with_others: if-other-version
- cause: pkg-resources-missing
  in: [trainer]
  phrase: No module named '(pkg_resources|distutils)'
  setup: true
  why: The trainer needs a module that only earlier versions of setuptools provide.
  fix: The trainer must require setuptools<81.
  install: setuptools<81
  with_others: if-other-version-or-missing
- cause: six-missing
  in: [trainer]
  phrase: No module named 'six'
  setup: true
  why: The trainer's libraries use six, and none of them installs it.
  fix: The trainer must require six.
  install: six
  with_others: if-other-version-or-missing
- cause: cattrs-too-old
  in: [trainer]
  phrase: Invalid first argument to `register\(\)`
  setup: true
  why: This cattrs does not work on Python 3.9.10 or later.
  fix: Use Python 3.8, or require cattrs 1.5 or later.
  install: cattrs==1.5.0
- cause: onnx-missing
  in: [trainer]
  phrase: Module onnx is not installed
  setup: true
  why: The onnx package is missing or broken, so the model cannot be exported.
  fix: The trainer must require a version of onnx that fits its torch.
  install: onnx<1.16
- cause: local-packages-apart
  in: [install, trainer]
  phrase: (No matching distribution found for|there is no version of|Because only) mlagents[_-]envs(==\S*dev| ?==\S+ is available)
  setup: true
  why: ml-agents asks for a development version of ml-agents-envs that is not being installed with it.
  fix: Install ml-agents-envs and ml-agents together, and give both the same version.
- cause: interpreter-out-of-bounds
  in: [install, trainer]
  phrase: No matching distribution found for mlagents|does not satisfy Python
  setup: true
  why: The interpreter is outside the range that this release allows, which is exact to the patch level.
  fix: Use a Python that `compat-harness versions` lists for this trainer; `compat-harness env` picks one.
- cause: numpy-has-no-wheel
  in: [install, trainer]
  phrase: Failed (building wheel for|to build) `?numpy
  setup: true
  why: This numpy has no wheel for this platform and Python, as with 1.21.2 on Windows and Python 3.10.
  fix: Use Python 3.8 or 3.9 for this trainer, or a later trainer.
- cause: disk-full
  in: [install, trainer, editor]
  phrase: No space left on device
  setup: true
  why: The disk is full.
  fix: Free some space; `compat-harness cache prune` removes what the harness has stored.
- cause: process-limit
  in: [install, trainer, player, message]
  phrase: >-
    (started|start \S+): Resource temporarily|can't start new thread|pthread_create(\(\))? failed|[Cc]an(not|'t) fork|fork: (retry: )?Resource temporarily|BlockingIOError: \[Errno (11|35)\]|Thread creation failed|what\(\): +Resource temporarily|Failed to create (CoreCLR|.*thread)|failed to spawn thread
  setup: true
  why: This machine's limit on processes and threads was reached.
  fix: Raise `ulimit -u`, or the container's limit on pids, or lower --jobs and --num-envs.
- cause: out-of-memory
  in: [trainer, player]
  phrase: "^MemoryError|^OSError: .*Cannot allocate memory|DefaultCPUAllocator: (can't allocate|not enough) memory|System out of memory"
  setup: true
  why: The machine ran out of memory.
  fix: Free some memory or raise its limit, or lower --jobs and --num-envs.
- cause: dotnet-shortage
  in: [player]
  phrase: '^The \.NET runtime could not get memory or a thread|^Out of memory\.$'
  setup: true
  why: The .NET runtime could not get memory or a thread.
  fix: Raise `ulimit -u` or the container's limit on pids, free some memory, or lower --jobs and --num-envs.
- cause: index-unreachable
  in: [install]
  phrase: Failed to fetch|error sending request|Network connectivity is disabled
  setup: true
  why: The package index could not be reached.
  fix: Check the network and the proxy variables, or name your index in UV_DEFAULT_INDEX or PIP_INDEX_URL.
- cause: port-taken
  in: [trainer]
  phrase: is still in use
  setup: true
  why: Another program took the trainer's port.
  fix: Run again; each run picks new ports.
- cause: player-not-found
  in: [trainer]
  phrase: does not match any environments
  setup: true
  why: The trainer could not find the program that it was to start.
  fix: Give --player an executable or its build folder, and keep --output on a disk that allows programs to run.
- cause: not-executable
  in: [trainer, message]
  phrase: "^(PermissionError|OSError): .*Permission denied|could not be started: Permission denied"
  setup: true
  why: A file could not be run or written. Players often lose their execute bit in a copy.
  fix: Run `chmod +x` on the player, and keep --output on a disk that allows programs to run.
- cause: not-executable
  in: [player]
  phrase: "^\\S.*: (\\d+: |line \\d+: )(exec: )?.*Permission denied$"
  setup: true
  why: The wrapper script could not run the player, which has probably lost its execute bit.
  fix: Run `chmod +x` on the player that the script starts.
- cause: wrapper-target-missing
  in: [player]
  phrase: >-
    ^FileNotFoundError: |: (command )?not found$|^\S.*: (line )?\d+: .*No such file or directory$|is not recognized as an internal|The system cannot find the (file|path)
  when: before it connected
  setup: true
  why: The wrapper script names a program that is not there.
  fix: Mend the path in the wrapper script.
- cause: trainer-config-invalid
  in: [trainer]
  phrase: was specified in your YAML file, but is invalid|UnityTrainerException. The hyper-?parameter|TrainerConfigError:.
  setup: true
  why: This trainer does not take the trainer config, which may be of another era.
  fix: Remove the key that the log names from --trainer-config, or leave that flag out.
- cause: grpc-wrong-architecture
  in: [player]
  phrase: (DllNotFoundException|Error loading native library|incompatible architecture).*grpc|grpc.*incompatible architecture
  setup: true
  why: The player cannot load its gRPC library, which is missing from the build or is for another processor.
  fix: >-
    Copy the whole build. On Apple silicon, use package 2.0.1 or later (but not 2.1.0-exp.1), whose library is universal.
    Otherwise build the player for Intel 64-bit.
- cause: library-missing
  in: [player]
  phrase: error while loading shared libraries
  setup: true
  why: The player needs a shared library that it cannot find.
  fix: Copy the whole build folder, with UnityPlayer.so, and install any system library that the log names.
- cause: no-graphics
  in: [player]
  phrase: GraphicsDeviceType is Null
  only: [player-crashed, player-stalled, player-error, trainer-crashed]
  setup: true
  why: The player has a camera sensor, and it ran without graphics.
  fix: Add --graphics. On a machine with no screen, run under `xvfb-run`.
- cause: proxy
  in: [player]
  phrase: (?i)HTTP proxy returned response code|connecting to (server \S+ via )?HTTP proxy
  setup: true
  why: A proxy captured the player's loopback connection.
  fix: The harness unsets HTTP_PROXY and HTTPS_PROXY for the player; make sure that no wrapper script sets them again.
- cause: message-too-large
  in: [player, message]
  phrase: (?i)message larger than max
  setup: true
  why: One step's observations exceed a gRPC message limit, which is 4 MiB in the trainers and 256 MiB in the tap.
  fix: Use fewer agents or smaller cameras.

- cause: licence
  in: [editor]
  phrase: No valid Unity Editor license found|has not been activated with a valid License|Failed to activate/update license
  setup: true
  why: The Unity Editor has no valid licence.
  fix: >-
    Activate the Editor first: it does not read UNITY_SERIAL or UNITY_LICENSE, and the harness does not activate it.
    A Personal licence cannot activate one before 2019.4.41f2; use a prebuilt player there.
- cause: compile-error
  in: [editor]
  phrase: "\\): error CS\\d+|Scripts have compiler errors"
  setup: true
  why: The C# has compile errors in this Editor.
  fix: Mend the errors in the log, or use the Editor version that the project names.
- cause: project-open
  in: [editor]
  phrase: another Unity instance is running
  setup: true
  why: Another Unity instance has the workspace open.
  fix: Close that Editor and run again.
- cause: build-support-missing
  in: [editor]
  phrase: build target was unsupported
  setup: true
  why: The Editor lacks build support for this platform.
  fix: Add the build support module in Unity Hub.

- cause: protocols-differ
  in: [message, trainer]
  phrase: refused the handshake|API number is not compatible|communication API version is not compatible
  only: [handshake-refused]
  why: The protocol versions differ.
  fix: Use a trainer of the player's era. `compat-harness versions` lists them, and `compat-harness identify` reads a built player.
- cause: done-agents
  in: [message]
  phrase: disagree on whether an agent that is done gets an action
  why: The rule for the end of an episode changed in Release 1.
  fix: Use a trainer and a package of one era. Done agents got actions through 0.15, and get none from Release 1.
- cause: model-too-new
  in: [message, player]
  phrase: is not compatible with the Brain's version|loads only model version
  why: The package cannot load this trainer's model format.
  fix: Trainers from 0.26.0 need package 2.0.0 or later. For an earlier package, train with 0.25.1 or before.
- cause: old-action-field
  in: [message]
  phrase: reads only `continuous_actions`
  why: The trainer predates the action fields that this C# reads.
  fix: Use trainer 0.23.0 or later with Release 11 or later.
- cause: hybrid-actions-unsupported
  in: [message]
  phrase: (?i)both continuous and discrete actions.* not supported by the trainer
  why: The trainer predates behaviours with both kinds of action.
  fix: Use trainer 0.23.0 or later, or give the behaviour one kind of action.
- cause: variable-length-unsupported
  in: [message]
  phrase: (?i)variable length observations are not supported by the trainer
  why: The trainer predates observations of variable length.
  fix: Use trainer 0.25.0 or later, or remove the Buffer Sensor.
- cause: package-threw
  in: [message]
  phrase: The package's code threw
  only: [player-error]
  why: The package logged an exception.
  fix: Mend that method, or what the scene hands to it. The player's log has the whole stack.
- cause: no-decisions
  in: [message, trainer]
  phrase: no agent asked for a decision|took too long to respond
  only: [player-stalled, trainer-crashed]
  why: The player stopped asking for decisions, or never began to.
  fix: Give each agent a Decision Requester, and set its Behavior Type to Default.
- cause: no-connection
  in: [message]
  phrase: never connected|given up on reaching a trainer
  why: The player did not dial the trainer.
  fix: >-
    Through 0.14 both halves use --port, and later --mlagents-port, so check that they are of one era.
    Otherwise look for an Apple silicon build of a package before 2.0.1, whose gRPC library is for Intel only, or a wrapper script that sets HTTP_PROXY.
