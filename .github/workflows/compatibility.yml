# On each pull request: lists what it changes in the contract, trains its two halves together on .NET, and runs
# the `matrix` of compat.yaml in shards. No job needs a Unity Editor or a licence.
# Copy this file into an ML-Agents repository, and set the repository variable COMPAT_HARNESS_SOURCE to anything
# that pip can install the harness from: a git+ URL, a wheel or a folder.
name: Compatibility

on:
  workflow_dispatch:
  pull_request:
    paths:
      - "com.unity.ml-agents*/**"
      - "Project/**"
      - "ml-agents*/**"
      - "gym-unity/**"
      - "protobuf-definitions/**"
      - "compat.yaml"

permissions:
  contents: read

env:
  HARNESS_SOURCE: ${{ vars.COMPAT_HARNESS_SOURCE || './compat-harness' }}
  COMPAT_HARNESS_CACHE: ~/compat-cache

jobs:
  diff:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 2 # GitHub checks out a merge, whose first parent is the target branch.
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: python -m pip install "$HARNESS_SOURCE"
      - run: python -m compat_harness diff HEAD~ HEAD --markdown=changes.md
      - if: ${{ !cancelled() && hashFiles('changes.md') }}
        run: cat changes.md >> "$GITHUB_STEP_SUMMARY"

  pair:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: python -m pip install "$HARNESS_SOURCE"
      - uses: actions/cache@v5
        with:
          path: |
            ~/compat-cache/*
            !~/compat-cache/downloads
          key: compat-${{ runner.os }}-pair-${{ hashFiles('ml-agents*/setup.py') }}
      - run: python -m compat_harness --player=dotnet
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: pair
          path: compat-results

  shard:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # The default checkout has no tags.
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: python -m pip install "$HARNESS_SOURCE"
      - uses: actions/cache@v5
        with:
          path: |
            ~/compat-cache/*
            !~/compat-cache/downloads
          key: compat-${{ runner.os }}-${{ matrix.shard }}-${{ hashFiles('compat.yaml', 'ml-agents*/setup.py') }}
          restore-keys: compat-${{ runner.os }}-${{ matrix.shard }}-
      # A shard only has to leave its report, and the merge job gives the verdict.
      # On a runner that has a Unity Editor, use --player=unity.
      - name: Test this shard
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
          REPORT: compat-results/shard-${{ matrix.shard }}.json
        run: python -m compat_harness matrix --player=dotnet --shard="$SHARD" --json="$REPORT" || test -s "$REPORT"
      - run: python -m compat_harness cache prune --older-than=14
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: shard-${{ matrix.shard }}
          path: compat-results

  merge:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: python -m pip install "$HARNESS_SOURCE"
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          path: compat-results
          merge-multiple: true
      - run: python -m compat_harness merge compat-results/shard-*.json --html=reports/matrix.html --junit=reports/matrix.xml
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: compatibility
          path: reports
