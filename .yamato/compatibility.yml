# Copy this file into the .yamato folder of an ML-Agents repository, and set `harness.source`
# to anything that pip can install the harness from: a git+ URL, a wheel or a folder.
# Set `downloader.index` to the index that the tree's standalone-build-test.yml takes unity-downloader-cli from.
harness:
  source: ./compat-harness
downloader:
  index: https://index.invalid/simple
# The releases that this tree must still work with.
earlier:
  trainer: 1.1.0
  package: release_23
test_editors:
  - version: "6000.0"
---
{% for editor in test_editors %}
test_compatibility_{{ editor.version }}:
  name: Trainer and C# compatibility {{ editor.version }}
  agent:
    type: Unity::VM
    image: ml-agents/ubuntu-ci:v1.0.1
    flavor: b1.large
  variables:
    UNITY_VERSION: "{{ editor.version }}"
    CI: "true"
  commands:
    # The harness needs Python 3.10 or later for itself, and finds or installs the trainers' own.
    - $HOME/anaconda/bin/conda run --name python3.10 python -m venv "$HOME/harness"
    - $HOME/harness/bin/python -m pip install "{{ harness.source }}"
    - $HOME/harness/bin/python -m pip install --index-url "{{ downloader.index }}" unity-downloader-cli
    - $HOME/harness/bin/unity-downloader-cli -u {{ editor.version }} -c editor --wait --fast
    - git fetch --tags origin
    # All three run even when one fails. A known break belongs under `expect` in compat.yaml.
    - |
      status=0
      $HOME/harness/bin/python -m compat_harness --junit=compat-results/local.xml || status=$?
      $HOME/harness/bin/python -m compat_harness --python={{ earlier.trainer }} --junit=compat-results/old-trainer.xml || status=$?
      $HOME/harness/bin/python -m compat_harness --csharp={{ earlier.package }} --junit=compat-results/old-csharp.xml || status=$?
      exit $status
  triggers:
    cancel_old_ci: true
    changes:
      only:
        - "com.unity.ml-agents/**"
        - "Project/**"
        - "ml-agents/**"
        - "ml-agents-envs/**"
        - "compat.yaml"
        - ".yamato/compatibility.yml"
      except:
        - "**/*.md"
  artifacts:
    results:
      paths:
        - "compat-results/**"
{% endfor %}
