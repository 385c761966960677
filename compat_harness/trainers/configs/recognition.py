"""A trainer config that someone holds. Any YAML file might be one, so its keys must show that it is."""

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
    """Sound YAML that is for something else."""


def may_be_one(path: Path) -> bool:
    """False if its start names no setting. This spares other YAML files from being parsed, or blamed."""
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
