# Runs the `matrix` of compat.yaml on four agents, and merges their reports. Copy this file into the
# .yamato folder of an ML-Agents repository, and set `harness.source` as in compatibility.yml.
harness:
  source: ./compat-harness
shards:
  - index: 1
  - index: 2
  - index: 3
  - index: 4
---
{% for shard in shards %}
compatibility_shard_{{ shard.index }}:
  name: Compatibility matrix, shard {{ shard.index }} of {{ shards.size }}
  agent:
    type: Unity::VM
    image: ml-agents/ubuntu-ci:v1.0.1
    flavor: b1.large
  variables:
    CI: "true"
  commands:
    - $HOME/anaconda/bin/conda run --name python3.10 python -m venv "$HOME/harness"
    - $HOME/harness/bin/python -m pip install "{{ harness.source }}"
    - git fetch --tags origin
    # A shard only has to leave its report. The merge job gives the verdict, and needs every shard to get there.
    - $HOME/harness/bin/python -m compat_harness matrix --shard={{ shard.index }}/{{ shards.size }} --json=compat-results/shard-{{ shard.index }}.json || test -s compat-results/shard-{{ shard.index }}.json
  artifacts:
    results:
      paths:
        - "compat-results/**"
{% endfor %}

compatibility_matrix:
  name: Compatibility matrix
  agent:
    type: Unity::VM
    image: ml-agents/ubuntu-ci:v1.0.1
    flavor: b1.large
  dependencies:
{% for shard in shards %}
    - .yamato/compatibility-matrix.yml#compatibility_shard_{{ shard.index }}
{% endfor %}
  commands:
    - $HOME/anaconda/bin/conda run --name python3.10 python -m venv "$HOME/harness"
    - $HOME/harness/bin/python -m pip install "{{ harness.source }}"
    - $HOME/harness/bin/python -m compat_harness merge compat-results/shard-*.json --junit=compat-results/matrix.xml --html=compat-results/matrix.html
  triggers:
    recurring:
      - branch: main
        frequency: daily
  artifacts:
    results:
      paths:
        - "compat-results/matrix.*"
