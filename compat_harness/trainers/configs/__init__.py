"""Trainer configs: reading either layout, which trainers know each key, and translating and shortening for a run."""

from compat_harness.trainers.configs.file import TrainerConfig, built_in, from_document, read
from compat_harness.trainers.configs.fit import Description, describe
from compat_harness.trainers.configs.paths import named_files
from compat_harness.trainers.configs.rendering import Rendered, ShortRun, for_a_run, to_keep

__all__ = [
    "Description",
    "Rendered",
    "ShortRun",
    "TrainerConfig",
    "built_in",
    "describe",
    "for_a_run",
    "from_document",
    "named_files",
    "read",
    "to_keep",
]
