# This project's own tests. To test ML-Agents with the harness, copy compatibility.yml instead.
name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:
  schedule:
    - cron: "17 4 * * 1"

permissions:
  contents: read

env:
  COMPAT_HARNESS_CACHE: ~/compat-cache

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: .ci/run

  # The tests' own players and Editors are scripts with a `#!` line, which Windows cannot start. So these jobs run
  # the tests that need none, and then use the harness as a person would.
  other-systems:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The first trainer needs Python 3.7 from conda-forge, and an override of torch.
          - {os: windows-latest, first: 0.22.0, second: 1.1.0}
          # Apple silicon, where both need overrides.
          - {os: macos-latest, first: 0.29.0, second: 1.1.0}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    defaults:
      run:
        shell: bash
    env:
      FIRST: ${{ matrix.first }}
      SECOND: ${{ matrix.second }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: python -m pip install --editable ".[dev]"
      - run: python -m pytest --quick tests/settings tests/compatibility tests/reports tests/system/test_cache.py
      - run: compat-harness doctor
      - run: compat-harness --python="$FIRST" --player=simulated --check=all
      - run: compat-harness env "$SECOND" "$RUNNER_TEMP/my env"
      - run: compat-harness --python="$RUNNER_TEMP/my env" --player=simulated --check=load
      - uses: actions/upload-artifact@v7
        if: failure()
        with:
          name: results-${{ matrix.os }}
          path: compat-results

  # It asks the package index some hundreds of questions, so it runs weekly and on request.
  platforms:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: python -m pip install .
      - run: python scripts/check_platforms.py

  # It installs every trainer, which takes about 30 GB, so it too runs weekly and on request.
  every-trainer:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Make room for the trainers
        run: sudo rm -rf /usr/local/lib/android /usr/local/.ghcup /opt/hostedtoolcache/CodeQL
      - run: scripts/test --every-trainer -m every_trainer

  # The Windows commands, under the Wine of Debian 12. It too runs weekly and on request.
  wine:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 120
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends binutils ca-certificates git python3-venv wine wine64
      - uses: actions/checkout@v6
      - run: scripts/test --wine
