"""The Python half of a generated repository: published sources, with a setup.py that installs them."""

from importlib.metadata import PathDistribution

from packaging.requirements import Requirement

from compat_harness.source import places

_SETUP = """\
from setuptools import find_namespace_packages, setup

import {module}

VERSION = {module}.__version__

setup(
    name="{name}",
    version=VERSION,
    packages=find_namespace_packages(include=["{top}", "{top}.*"]),
    zip_safe=False,
    install_requires=[
{requirements}    ],
    python_requires="{python}",
    entry_points={entry_points!r},
)
"""
_FLAT_CONFIG = """\
default:
    trainer: ppo
    max_steps: 5.0e5
    summary_freq: 10000
    time_horizon: 64
    batch_size: 1024
    buffer_size: 10240
    num_epoch: 3
    learning_rate: 3.0e-4
    learning_rate_schedule: linear
    beta: 5.0e-3
    epsilon: 0.2
    lambd: 0.95
    normalize: false
    num_layers: 2
    hidden_units: 128
    vis_encode_type: simple
    use_recurrent: false
    memory_size: 128
    sequence_length: 64
    reward_signals:
        extrinsic: {strength: 1.0, gamma: 0.99}

3DBall:
    summary_freq: 12000
    time_horizon: 1000
    batch_size: 64
    buffer_size: 12000
    beta: 0.001
    lambd: 0.99
    normalize: true
"""
_NESTED_CONFIG = """\
behaviors:
  3DBall:
    trainer_type: ppo
    max_steps: 500000
    summary_freq: 12000
    time_horizon: 1000
    keep_checkpoints: 5
    hyperparameters:
      batch_size: 64
      buffer_size: 12000
      num_epoch: 3
      learning_rate: 0.0003
      beta: 0.001
      lambd: 0.99
    network_settings:
      normalize: true
      num_layers: 2
      hidden_units: 128
    reward_signals:
      extrinsic: {strength: 1.0, gamma: 0.99}
"""


def config(trainer):
    return _NESTED_CONFIG if trainer.dialect.nested_config else _FLAT_CONFIG


def files(published, trainer):
    found = {}
    for folder in places.PYTHON_FOLDERS:
        for info in (published.root / folder).glob("*.dist-info"):
            tops = [f"{folder}/{top}" for top in ("mlagents", "mlagents_envs", "gym_unity")]
            sources = {path: published.read(path) for path in published.paths(*tops)}
            versioned = min(
                (p for p, text in sources.items() if p.endswith("/__init__.py") and b"__version__" in text),
                key=len,
            )
            setup = _setup(PathDistribution(info), module=versioned.split("/")[1:-1])
            found |= sources | {f"{folder}/setup.py": setup}
    assert found, f"Nothing was unpacked for {trainer.version}."
    return found


def _setup(distribution, module):
    entry_points = {}
    for entry in distribution.entry_points:
        entry_points.setdefault(entry.group, []).append(f"{entry.name}={entry.value}")
    return _SETUP.format(
        module=".".join(module),
        top=module[0],
        name=distribution.metadata["Name"].replace("-", "_"),
        requirements="".join(f"        {_requirement(line)},\n" for line in distribution.requires),
        python=distribution.metadata.get("Requires-Python", ">=3"),
        entry_points=entry_points,
    )


def _requirement(line):
    requirement = Requirement(line)
    if requirement.name.replace("-", "_") == "mlagents_envs":
        return 'f"mlagents_envs=={VERSION}"'
    return repr(str(requirement))
