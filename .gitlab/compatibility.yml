# On each merge request: lists what it changes in the contract, trains its two halves together on .NET, and runs
# the `matrix` of compat.yaml in shards. No job needs a Unity Editor or a licence.
# Copy this file into an ML-Agents repository, name it under `include` in .gitlab-ci.yml, and set
# COMPAT_HARNESS_SOURCE to anything that pip can install the harness from: a git+ URL, a wheel or a folder.
.compatibility:
  image: python:3.12
  variables:
    # GitLab caches only what lies inside the project's folder.
    COMPAT_HARNESS_CACHE: $CI_PROJECT_DIR/.compat-cache
    GIT_DEPTH: "0"
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_PIPELINE_SOURCE == "schedule"
  before_script:
    - mkdir -p .git/info && echo /.compat-cache/ >> .git/info/exclude
    # A job's own variable would outrank the one in your .gitlab-ci.yml, so the default is here.
    - python -m pip install "${COMPAT_HARNESS_SOURCE:-./compat-harness}"
  artifacts:
    when: always
    paths: [compat-results]
    reports:
      junit: compat-results/*.xml

compatibility-diff:
  extends: .compatibility
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  script:
    - python -m compat_harness diff "$CI_MERGE_REQUEST_DIFF_BASE_SHA" HEAD --junit=compat-results/diff.xml --markdown=compat-results/changes.md

compatibility-pair:
  extends: .compatibility
  cache:
    key: compat-pair
    paths: [.compat-cache]
    when: always
  script:
    - python -m compat_harness --player=dotnet --junit=compat-results/pair.xml

compatibility-shard:
  extends: .compatibility
  parallel: 4
  cache:
    key: compat-shard-$CI_NODE_INDEX
    paths: [.compat-cache]
  script:
    - git fetch --tags origin
    # A shard only has to leave its report, and the merge job gives the verdict.
    - report="compat-results/shard-$CI_NODE_INDEX.json"
    - python -m compat_harness matrix --player=dotnet --shard="$CI_NODE_INDEX/$CI_NODE_TOTAL" --json="$report" || test -s "$report"
    - python -m compat_harness cache prune --older-than=14

compatibility-matrix:
  extends: .compatibility
  needs: [compatibility-shard]
  script:
    - python -m compat_harness merge compat-results/shard-*.json --junit=compat-results/matrix.xml --html=compat-results/matrix.html
