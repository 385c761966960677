"""Which trainers can learn from a demo."""

from dataclasses import dataclass

from compat_harness.compatibility import catalog
from compat_harness.compatibility.catalog import TrainerRelease

# The only values of `api_version` that any trainer takes.
_FORMAT_VERSIONS = (0, 1)


@dataclass(frozen=True, kw_only=True)
class DemoTraits:
    """The facts about a demo that decide which trainers read it."""

    format_version: int
    has_action_pairs: bool = True
    has_only_split_actions: bool = False
    # None if it has no images, or the order of their axes is unknown.
    channels_first: bool | None = None


def readers_of(demo: DemoTraits) -> list[TrainerRelease]:
    return [row for row in catalog.trainers() if refusal(row, demo) is None]


def refusal(trainer: TrainerRelease, demo: DemoTraits) -> str | None:
    """Why this trainer cannot learn from it, as a sentence."""
    if demo.format_version not in _FORMAT_VERSIONS:
        return f"It is in version {demo.format_version} of the format, which no catalogued trainer reads."
    if not demo.has_action_pairs:
        return f"It was recorded before {catalog.trainers()[0].version}, in a form that later trainers do not read."
    if demo.has_only_split_actions and not trainer.hybrid_actions:
        return f"It keeps its actions in fields that trainer {trainer.version} does not read."
    if demo.channels_first not in (None, trainer.channels_first):
        return f"Its images have their axes in another order than trainer {trainer.version} expects."
    return None
