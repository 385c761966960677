"""Tells a trainer config from other YAML files by its keys."""

from pathlib import Path

from compat_harness.errors import SetupError, UsageError
from compat_harness.formats import whole_files
from compat_harness.system import yamlfile
from compat_harness.system.decoding import decoded
from compat_harness.trainers import configs
from compat_harness.trainers.configs import Description

SUFFIXES = (".yaml", ".yml")

# Every usable config sets at least one of these for a behaviour.
_SETTINGS = {
    "trainer",
    "trainer_type",
    "hyperparameters",
    "network_settings",
    "batch_size",
    "max_steps",
    "reward_signals",
}


class ForeignYaml(SetupError):
    """The file is valid YAML, but no trainer config."""


def may_be_one(path: Path) -> bool:
    """False if the start of the file names no trainer setting, so that other YAML files need not be parsed."""
    try:
        start = decoded(whole_files.start_of(path, yamlfile.MAX_BYTES))
    except SetupError:
        return True
    return start.startswith(whole_files.LFS_POINTER) or any(f"{key}:" in start for key in _SETTINGS)


def describe(path: Path) -> Description:
    whole_files.require_whole(path, "a config", yamlfile.MAX_BYTES)
    try:
        sections = configs.read(path).every_section().values() if isinstance(yamlfile.read(path), dict) else []
    except UsageError as error:
        raise SetupError(error.message, fix=error.fix) from error
    if all(_SETTINGS.isdisjoint(section) for section in sections):
        raise ForeignYaml(f"{path} is not a trainer config.", fix="It needs `behaviors`, or a `default` section.")
    return configs.describe(path)
