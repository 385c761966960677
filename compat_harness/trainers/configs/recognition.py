"""Tells a trainer config from other YAML files by its keys."""

import codecs
from pathlib import Path

from compat_harness.errors import SetupError, UsageError
from compat_harness.formats import whole_files
from compat_harness.formats.logs import diagnosis
from compat_harness.system import platforms, yamlfile
from compat_harness.system.decoding import decoded
from compat_harness.trainers import configs
from compat_harness.trainers.configs import Description, fit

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


class Misindented(SetupError):
    """A trainer config that every trainer refuses for its indentation."""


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
        document = yamlfile.read(path)
        config = configs.from_document(document, str(path)) if isinstance(document, dict) else None
        if config and (fix := fit.misplaced(config)):
            raise Misindented(f"{path} has a behaviour's name or settings on the wrong level.", fix=fix)
        if config is None or all(_SETTINGS.isdisjoint(section) for section in config.every_section().values()):
            fix = "It needs a behaviour's settings, under `behaviors` and its name, or in a `default` section."
            raise ForeignYaml(f"{path} is not a trainer config.", fix=fix)
    except UsageError as error:
        raise SetupError(error.message, fix=error.fix) from error
    return configs.describe(config)


def encoding_problem(path: Path) -> tuple[SetupError, bool] | None:
    """A trainer opens its config in the system's encoding. Gives the problem, and whether this system has it."""
    start, row = whole_files.start_of(path, len(codecs.BOM_UTF8)), diagnosis.named("byte-order-mark")
    if start == codecs.BOM_UTF8:
        return SetupError(row.why, fix=row.fix), isinstance(platforms.current(), platforms.Windows)
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return SetupError("The config is saved as UTF-16, which no trainer reads.", fix=row.fix), True
    return None
