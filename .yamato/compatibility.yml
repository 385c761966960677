# Copy this file into the .yamato folder of an ML-Agents repository, and set `harness.source`
# to anything that pip can install the harness from: a git+ URL, a wheel or a folder.
harness:
  source: ./compat-harness
test_editors:
  - version: 2018.4
  - version: 2019.3
---
{% for editor in test_editors %}
test_compatibility_{{ editor.version }}:
  name: Trainer and C# compatibility {{ editor.version }}
  agent:
    type: Unity::VM::osx
    image: ml-agents/ml-agents-bokken-mac:0.1.4-492264
    flavor: b1.small
  variables:
    UNITY_VERSION: "{{ editor.version }}"
    CI: "true"
  commands:
    # The harness needs Python 3.10 or later for itself, and finds or installs the trainers' own.
    - python3 -m venv "$HOME/harness"
    - $HOME/harness/bin/python -m pip install "{{ harness.source }}"
    - git fetch --tags origin
    # All three run even when one fails. A known break belongs under `expect` in compat.yaml.
    - |
      status=0
      $HOME/harness/bin/python -m compat_harness --junit=compat-results/local.xml || status=$?
      $HOME/harness/bin/python -m compat_harness --python=0.15.0 --junit=compat-results/old-trainer.xml || status=$?
      $HOME/harness/bin/python -m compat_harness --csharp=0.15.0 --junit=compat-results/old-csharp.xml || status=$?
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
