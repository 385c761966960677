"""The trainer's config: read in either layout, and written in the trainer's own, with a record of every change."""

from compat_harness.trainers.config.file import TrainerConfig, built_in, read
from compat_harness.trainers.config.fit import Description, describe
from compat_harness.trainers.config.paths import named_files
from compat_harness.trainers.config.rendering import Plan, Rendered, for_a_run, to_keep

__all__ = [
    "Description",
    "Plan",
    "Rendered",
    "TrainerConfig",
    "built_in",
    "describe",
    "for_a_run",
    "named_files",
    "read",
    "to_keep",
]
