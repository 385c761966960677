# Known causes of failure, and the text in a log that shows each. The first row that matches wins.
# Faults of a release are rows in compatibility/, and those with a `sign` come before these.
#   in:      the logs to look in: trainer, player, install, editor, `message` for the harness's own message, or
#            `user` for a row that applies only to a log that is given to `identify`
#   phrase:  a regular expression that a line must match
#   also, unless: regular expressions that some line of the same log must match, and that none may
#   python:  the row applies only from this version of Python, as the environment or the log's paths show it
#   setup:   true if the cause says nothing about the pair, which turns a failure into "could not test"
#   only:    the reasons that the row may explain; without it, any
#   when:    a regular expression that the harness's own message must match too
#   why, fix: the cause, and what to do in a run of the harness. In `why`, {1} is the phrase's first group
#   by_hand: what to do about a log of the user's own, where `fix` does not fit. {trainer} is the log's trainer
#   source:  where it is reported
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
- cause: numpy-too-old
  in: [trainer]
  phrase: >-
    Could not infer dtype of numpy\.(float|int)(32|64)|^RuntimeError: (Numpy is not available|module compiled against API version)
  setup: true
  why: numpy is older than this torch was built for.
  fix: Use an earlier torch, or numpy 1.23.5.
  by_hand: >-
    Run `pip install numpy==1.23.5` in its environment, even if pip warns that the trainer asks for 1.21.2.
    Or `compat-harness env {trainer} DIR` makes an environment whose versions fit.
  source: https://github.com/Unity-Technologies/ml-agents/issues/6010
- cause: weights-apart
  in: [message]
  phrase: keeps its weights in another file
  setup: true
  why: torch 2.9 and later save a model's weights apart, and the trainer copies the model without them.
  fix: Export it again with a torch before 2.9, by resuming the run.
  install: torch<2.9
  source: https://github.com/Unity-Technologies/ml-agents/issues/6293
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
- cause: python-too-new
  in: [trainer]
  phrase: Invalid first argument to `register\(\)`
  python: "3.11"
  setup: true
  why: This trainer does not run on Python 3.11 or later, where pip installs an old trainer since the newer ones refuse it.
  fix: Use a Python that `compat-harness versions` lists for this trainer.
  by_hand: "Make an environment on a Python that fits: `compat-harness env {trainer} DIR`."
  source: https://github.com/Unity-Technologies/ml-agents/issues/5882
- cause: cattrs-too-old
  in: [trainer]
  phrase: Invalid first argument to `register\(\)`
  setup: true
  why: This cattrs does not work on Python 3.9.10 or later.
  fix: Use Python 3.8, or require cattrs 1.5 or later.
  by_hand: "`compat-harness env {trainer} DIR` makes an environment on a Python that fits."
  install: cattrs==1.5.0
- cause: entry-points-changed
  in: [trainer]
  phrase: "'str' object has no attribute '_key'"
  also: importlib.metadata
  setup: true
  why: The trainer looks for its plugins in a way that importlib-metadata 5 no longer allows.
  fix: The trainer must require importlib-metadata==4.4.
  install: importlib-metadata==4.4
  source: https://github.com/Unity-Technologies/ml-agents/issues/5954
- cause: gpu-too-new
  in: [trainer]
  phrase: no kernel image is available for execution on the device
  setup: true
  why: This torch has no kernels for this GPU.
  fix: >-
    Train on the CPU, by setting the variable CUDA_VISIBLE_DEVICES to -1. Or install a torch that the trainer accepts and
    that was built with a later CUDA.
  source: https://github.com/Unity-Technologies/ml-agents/issues/5973
- cause: grpcio-has-no-wheel
  in: [trainer]
  phrase: cygrpc.*symbol not found in flat namespace
  setup: true
  why: This grpcio has no wheel for Apple silicon, and the one that pip built does not load.
  fix: Install grpcio 1.53.2, even if pip warns that the trainer asks for an earlier one.
  source: https://github.com/Unity-Technologies/ml-agents/issues/6087
- cause: onnx-missing
  in: [trainer]
  phrase: Module onnx is not installed
  setup: true
  why: The onnx package is missing or broken, so the model cannot be exported.
  fix: The trainer must require a version of onnx that fits its torch.
  install: onnx<1.16
- cause: certificate-untrusted
  in: [user]
  phrase: "\\(from versions: none\\)"
  also: CERTIFICATE_VERIFY_FAILED|SSLCertVerificationError
  setup: true
  why: The package index has a certificate that pip does not trust.
  fix: If your company signs that certificate, run `pip config set global.cert FILE` with its root certificate.
- cause: index-unreachable
  in: [user]
  phrase: "\\(from versions: none\\)"
  also: NewConnectionError|ProxyError|SSLError|ConnectTimeoutError
  setup: true
  why: pip could not reach the package index.
  fix: Check the network and the proxy variables.
- cause: no-such-trainer
  in: [user]
  phrase: No matching distribution found for mlagents==([2-9]\.\S+)
  setup: true
  why: "{1} is a version of the C# package. Trainers have other numbers."
  fix: "`compat-harness identify PROJECT` names the trainer to install."
- cause: local-packages-apart
  in: [install, trainer]
  phrase: (No matching distribution found for|there is no version of|Because only) mlagents[_-]envs(==\S*dev| ?==\S+ is available)
  setup: true
  why: ml-agents asks for a development version of ml-agents-envs that is not being installed with it.
  fix: Install ml-agents-envs and ml-agents together, and give both the same version.
- cause: interpreter-out-of-bounds
  in: [install, trainer]
  phrase: >-
    No matching distribution found for mlagents|does not satisfy Python|'mlagents\S*' requires a different Python|mlagents\S* requires Python .* but the running Python
  setup: true
  why: The interpreter is outside the range that this release allows, which is exact to the patch level.
  fix: Use a Python that `compat-harness versions` lists for this trainer; `compat-harness env` picks one.
  by_hand: "`compat-harness env {trainer} DIR` picks a Python that fits."
  source: https://github.com/Unity-Technologies/ml-agents/issues/6100
- cause: library-has-no-build
  in: [user]
  phrase: No matching distribution found for (torch\S*|tensorflow\S*)
  setup: true
  why: The index has no {1} for this Python and machine.
  fix: "`compat-harness env {trainer} DIR` picks a Python that has one."
  source: https://github.com/Unity-Technologies/ml-agents/issues/4814
- cause: numpy-has-no-wheel
  in: [install, trainer]
  phrase: Failed (building wheel for|to build) `?numpy
  also: (?i)numpy(==|[- ])1\.21\.2
  setup: true
  why: numpy 1.21.2 has no wheel for this platform and Python, and does not build.
  fix: Use the Python that `compat-harness versions` lists for this trainer, or trainer 1.1.0.
  by_hand: "`compat-harness env {trainer} DIR` installs this trainer with a numpy that has a wheel. Trainer 1.1.0 no longer asks for 1.21.2."
  source: https://github.com/Unity-Technologies/ml-agents/issues/5826
- cause: numpy-has-no-wheel
  in: [install, trainer]
  phrase: Failed (building wheel for|to build) `?numpy
  setup: true
  why: This numpy has no wheel for this platform and Python, and does not build.
  fix: Use the Python that `compat-harness versions` lists for this trainer.
  by_hand: "`compat-harness env {trainer} DIR` picks a Python that has one."
- cause: grpcio-has-no-wheel
  in: [user]
  phrase: Failed (building wheel for|to build) `?grpcio
  also: macosx_\w+_arm64|macosx-[\d.]+-arm64|/opt/homebrew|/usr/bin/clang
  unless: macosx_\w+_x86_64\.whl
  setup: true
  why: The grpcio that the trainer asks for, 1.48.2 at most, has no wheel for Apple silicon.
  fix: "`compat-harness env {trainer} DIR` installs a later grpcio, which has one."
  source: https://github.com/Unity-Technologies/ml-agents/issues/6216
- cause: disk-full
  in: [install, trainer, editor]
  phrase: No space left on device
  setup: true
  why: The disk is full.
  fix: Free some space; `compat-harness cache prune` removes what the harness has stored.
  by_hand: Free some space.
- cause: process-limit
  in: [install, trainer, player, message]
  phrase: >-
    (started|start \S+): Resource temporarily|can't start new thread|pthread_create(\(\))? failed|[Cc]an(not|'t) fork|fork: (retry: )?Resource temporarily|BlockingIOError: \[Errno (11|35)\]|Thread creation failed|what\(\): +Resource temporarily|Failed to create (CoreCLR|.*thread)|failed to spawn thread
  setup: true
  why: This machine's limit on processes and threads was reached.
  fix: Raise `ulimit -u`, or the container's limit on pids, or lower --jobs and --num-envs.
  by_hand: Raise `ulimit -u`, or the container's limit on pids, or run fewer players at once.
- cause: out-of-memory
  in: [trainer, player]
  phrase: "^MemoryError|^OSError: .*Cannot allocate memory|DefaultCPUAllocator: (can't allocate|not enough) memory|System out of memory"
  setup: true
  why: The machine ran out of memory.
  fix: Free some memory or raise its limit, or lower --jobs and --num-envs.
  by_hand: Free some memory or raise its limit, or run fewer players at once.
- cause: dotnet-shortage
  in: [player]
  phrase: '^The \.NET runtime could not get memory or a thread|^Out of memory\.$'
  setup: true
  why: The .NET runtime could not get memory or a thread.
  fix: Raise `ulimit -u` or the container's limit on pids, free some memory, or lower --jobs and --num-envs.
  by_hand: Raise `ulimit -u` or the container's limit on pids, or free some memory.
- cause: build-failed
  in: [user]
  phrase: Failed (?:building wheel for|to build) `?(?!installable|mlagents)([\w.-]+)
  unless: ^Successfully installed .*mlagents
  setup: true
  why: pip found no wheel of {1} for this Python and machine, and could not build one.
  fix: "`compat-harness env {trainer} DIR` picks a Python and versions that have wheels."
- cause: build-failed
  in: [user]
  phrase: metadata-generation-failed|Getting requirements to build wheel did not run|Cannot import 'setuptools.build_meta'
  unless: ^Successfully installed .*mlagents
  setup: true
  why: pip found no wheel of a library for this Python and machine, and could not build one.
  fix: "`compat-harness env {trainer} DIR` picks a Python and versions that have wheels."
- cause: requirements-conflict
  in: [user]
  phrase: ResolutionImpossible|package versions have conflicting dependencies
  setup: true
  why: pip found no versions that meet all the requirements on this Python and machine.
  fix: "`compat-harness env {trainer} DIR` installs a set that is known to fit, in an environment of its own."
  source: https://github.com/Unity-Technologies/ml-agents/issues/5918
- cause: certificate-untrusted
  in: [install]
  phrase: invalid peer certificate
  setup: true
  why: A server that the install needs has a certificate that this machine does not trust.
  fix: >-
    If your company signs the server's certificate, add its root certificate to the system's, or name that file in
    SSL_CERT_FILE. If the certificate has expired, check this machine's clock.
- cause: socks-unsupported
  in: [install]
  phrase: unsupported scheme socks
  setup: true
  why: A download from conda-forge cannot go through a SOCKS proxy.
  fix: Name an HTTP proxy in HTTPS_PROXY, or a nearby mirror in COMPAT_HARNESS_CONDA_CHANNEL, or put the program on the PATH.
- cause: channel-unreachable
  in: [install]
  phrase: rattler\.exceptions\.GatewayError
  setup: true
  why: conda-forge could not be reached.
  fix: Check the network and HTTPS_PROXY, name a mirror in COMPAT_HARNESS_CONDA_CHANNEL, or put the program on the PATH.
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
  by_hand: End the other trainer, or wait a minute after the last one, or give mlagents-learn another `--base-port`.
- cause: player-not-found
  in: [trainer]
  phrase: does not match any environments
  setup: true
  why: The trainer could not find the program that it was to start.
  fix: Give --player an executable or its build folder, and keep --output on a disk that allows programs to run.
  by_hand: Give mlagents-learn the build's executable, and not its folder. Put quotes round a path with a space.
- cause: not-executable
  in: [trainer, message]
  phrase: "^(PermissionError|OSError): .*Permission denied|could not be started: Permission denied"
  setup: true
  why: A file could not be run or written. Players often lose their execute bit in a copy.
  fix: Run `chmod +x` on the player, and keep --output on a disk that allows programs to run.
  by_hand: Run `chmod +x` on the player, and train in a folder that you may write to.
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
- cause: byte-order-mark
  in: [trainer]
  # Each code page shows the mark differently, and some swallow the next letter.
  phrase: The option [^\x00-\x7f]{1,3}(b?ehaviors|d?efault\w*) was specified
  setup: true
  why: The config starts with a byte order mark, which on Windows the trainer reads as part of the first key.
  fix: Save it as plain UTF-8, without the mark.
  source: https://github.com/Unity-Technologies/ml-agents/issues/4173
- cause: behavior-not-in-config
  in: [user]
  phrase: The behavior name (.+) has not been specified in the trainer configuration
  setup: true
  why: The config has no section for the behaviour {1}.
  fix: Name a section under `behaviors` exactly as the agent's Behavior Name, or add `default_settings`.
  source: https://github.com/Unity-Technologies/ml-agents/issues/6090
- cause: config-not-found
  in: [user]
  phrase: Config file could not be found at (.+)\.$
  setup: true
  why: There is no config at {1}.
  fix: Mend the path. A relative one starts from the folder in which mlagents-learn runs.
- cause: run-id-taken
  in: [user]
  phrase: Previous data from this run ID was found
  setup: true
  why: An earlier run has this run ID.
  fix: Give mlagents-learn another `--run-id`, or `--resume` to continue that run.
- cause: trainer-not-on-path
  in: [user]
  phrase: "mlagents-learn'? is not recognized as|mlagents-learn: (command )?not found|command not found: mlagents-learn"
  setup: true
  why: The shell does not find mlagents-learn.
  fix: Activate the environment that has the trainer. `compat-harness env {trainer} DIR` makes one.
  source: https://github.com/Unity-Technologies/ml-agents/issues/5921
- cause: trainer-config-invalid
  in: [trainer]
  phrase: was specified in your YAML file, but is invalid|UnityTrainerException. The hyper-?parameter|TrainerConfigError:.
  setup: true
  why: This trainer does not take the trainer config, which may be of another era or wrongly indented.
  fix: "`compat-harness identify CONFIG` says which of its keys are unknown or misplaced, and which trainers take it."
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
  by_hand: Run the player with graphics. On a machine with no screen, run it under `xvfb-run`.
- cause: proxy
  in: [player]
  phrase: (?i)HTTP proxy returned response code|connecting to (server \S+ via )?HTTP proxy
  setup: true
  why: A proxy captured the player's loopback connection.
  fix: The harness unsets HTTP_PROXY and HTTPS_PROXY for the player; make sure that no wrapper script sets them again.
  by_hand: Unset HTTP_PROXY and HTTPS_PROXY for the trainer and the player.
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
  by_hand: Sign in to Unity Hub and activate a licence.
- cause: editor-too-old
  in: [editor]
  phrase: "Unable to resolve package com\\.unity\\.ml-agents.*Unity Editor version (\\S+) is not supported"
  setup: true
  why: The package needs Unity {1} or later.
  fix: Move the project to that Editor, or use an earlier package.
  source: https://github.com/Unity-Technologies/ml-agents/issues/6226
- cause: package-mixed
  in: [editor]
  phrase: "com\\.unity\\.ml-agents.*error CS0234: .*'Barracuda' does not exist"
  setup: true
  why: Some of the package's files are from a release that used Barracuda, and the project does not have that library.
  fix: Remove the package and Library/PackageCache, and add one whole release again.
  source: https://github.com/Unity-Technologies/ml-agents/issues/6023
- cause: compile-error
  in: [editor]
  phrase: "\\): error CS\\d+|Scripts have compiler errors"
  setup: true
  why: The C# has compile errors in this Editor.
  fix: Mend the errors in the log, or use the Editor version that the project names.
  by_hand: >-
    Mend the first error in the log. `compat-harness identify PROJECT` says whether the package fits this Editor.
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
  by_hand: >-
    Press Play as soon as the trainer listens. Give each agent a Decision Requester, and set its Behavior Type to Default.
- cause: no-connection
  in: [message]
  phrase: never connected|given up on reaching a trainer
  why: The player did not dial the trainer.
  fix: >-
    Through 0.14 both halves use --port, and later --mlagents-port, so check that they are of one era.
    Otherwise look for an Apple silicon build of a package before 2.0.1, whose gRPC library is for Intel only, or a wrapper script that sets HTTP_PROXY.

# pip only warns of this, so any other cause comes first.
- cause: requirements-conflict
  in: [user]
  phrase: ^(?:ERROR. )?(mlagents\S* \S+ (?:requires|has requirement) .+, but you(?:'ll)? have \S+ \S+) which is incompatible
  setup: true
  why: pip warns that {1}.
  fix: "`compat-harness env {trainer} DIR` installs a set that is known to fit, in an environment of its own."
  source: https://github.com/Unity-Technologies/ml-agents/issues/4693
