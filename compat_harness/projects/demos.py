"""A demonstration that someone holds, and the trainers that read it."""

from dataclasses import replace
from pathlib import Path

from compat_harness.compatibility import catalog
from compat_harness.compatibility.catalog import TrainerRelease
from compat_harness.errors import SetupError
from compat_harness.formats import demos, whole_files
from compat_harness.formats.demos import SUFFIX, Demo

__all__ = ["SUFFIX", "Demo", "read", "readers", "refusal"]

MAX_BYTES = 2048 * 1024 * 1024
# The only values of `api_version` that any trainer takes.
_FORMAT_VERSIONS = (0, 1)
# Trainers need an image to be larger than this each way, so a shorter axis holds the channels.
_MOST_CHANNELS = 4


def read(path: Path) -> Demo:
    whole_files.require_whole(path, "a demo", MAX_BYTES)
    try:
        recorded = demos.read(path)
    except demos.InvalidDemo as error:
        raise SetupError(f"{path} {error}.", fix=f"{whole_files.AGAIN} If it is the same, record it again.") from error
    if recorded.channels_first is None:
        return replace(recorded, channels_first=_order_by_shape(recorded))
    return recorded


def readers(recorded: Demo) -> list[TrainerRelease]:
    return [row for row in catalog.trainers() if refusal(row, recorded) is None]


def refusal(trainer: TrainerRelease, recorded: Demo) -> str | None:
    """Why this trainer cannot learn from it, as a sentence."""
    if recorded.format_version not in _FORMAT_VERSIONS:
        return f"It is in version {recorded.format_version} of the format, which no catalogued trainer reads."
    if not recorded.has_action_pairs:
        return f"It was recorded before {catalog.trainers()[0].version}, in a form that later trainers do not read."
    if recorded.has_only_split_actions and not trainer.hybrid_actions:
        return f"It keeps its actions in fields that trainer {trainer.version} does not read."
    if recorded.channels_first not in (None, trainer.channels_first):
        return f"Its images have their axes in another order than trainer {trainer.version} expects."
    return None


def _order_by_shape(recorded: Demo) -> bool | None:
    for shape in recorded.behavior.observations:
        if len(shape) == 3 and min(shape[0], shape[2]) <= _MOST_CHANNELS < max(shape[0], shape[2]):
            return shape[0] <= _MOST_CHANNELS
    return None
